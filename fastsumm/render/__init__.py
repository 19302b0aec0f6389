"""Results as pages and charts."""
