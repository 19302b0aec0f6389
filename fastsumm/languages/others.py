"""Languages with no rules of their own. Their commonest words tell them from their relatives."""

from fastsumm.languages.base import Language

_STOP_WORDS = {
    "bg": "и в на за от се да с е по че са като не при това или към които който си този има ще",
    "ca": "a al als amb aquest aquesta com d de del dels el els en es és ha i l la les més no per "
    "però que s són també un una va",
    "cs": "a ale by byl byla do i jako je jsou k která které který na nebo o od po pro při s se "
    "tak také to u v ve z za že",
    "id": "adalah akan atau dalam dan dari dengan di ini itu juga ke oleh pada sebagai tidak untuk "
    "yang",
    "it": "a ai al alla alle anche che come con da dal dalla degli dei del dell della delle di e è "
    "gli ha hanno i il in l la le lo ma nei nel nella non o per più questa questo si sono stata "
    "stati stato su tra un una",
    "ja": "の に は を た が で て と し れ さ あ る い も す か ら な こ っ",
    "nl": "aan als bij dat de deze die dit door een en er het hun in is kan maar met naar niet of "
    "om ook op over te tot uit van voor was werd werden worden wordt zijn",
    "pl": "a ale być co czy dla do i ich jak jako jest które który lub na nie o od oraz po przez "
    "przy się są także tego to tym w we z za ze że",
    "ro": "a al ale au ca care ce cel cu de din după este fi fost în la mai nu o pe pentru prin "
    "sau se și sunt un unei unui",
    "sv": "att av blev de den det en ett för från har i inte kan med men och om på som till var är",
    "tr": "ancak arasında bir bu çok da daha de en gibi göre için ile ise kadar olan olarak "
    "olduğu sonra ve veya",
    "uk": "а або але був була було в від для до є же з за зі і із й його їх на не по при про та "
    "також те у це цього чи що як яка який які",
}
OTHERS = [Language(code, stop_words=words) for code, words in _STOP_WORDS.items()]
