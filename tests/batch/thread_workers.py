"""Workers as threads, for tests that are about records and folders. They start at once."""

import pickle
import queue
import threading

from fastsumm.batch.child import Child
from fastsumm.batch.processes import Gone


class End:
    """Messages are pickled, as they are between processes."""

    def __init__(self, incoming, outgoing):
        self.incoming, self.outgoing = incoming, outgoing

    def put(self, message):
        self.outgoing.put(pickle.dumps(message))

    def get(self):
        if (data := self.incoming.get()) is None:
            raise Gone
        return pickle.loads(data)


class Parent(End):
    receive = End.get

    def send(self, kind, value=None):
        self.put((kind, value))

    def serve(self):
        try:
            Child(self).run()
        except Exception as error:
            self.send("failed", error)


class ThreadProcess(End):
    send = End.put

    def __init__(self, module):
        super().__init__(queue.SimpleQueue(), queue.SimpleQueue())
        threading.Thread(target=Parent(self.outgoing, self.incoming).serve, daemon=True).start()

    def receive(self):
        kind, value = self.get()
        if kind == "failed":
            raise value
        return kind, value

    def kill(self):
        self.incoming.put(None)
        self.outgoing.put(None)

    stop = kill
