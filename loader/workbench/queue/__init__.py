"""The queue of the Review view: what the pages and the database have that wants a look."""
