"""What the browser can ask. Each view takes the bench and gives plain data, in which page text is only text."""
