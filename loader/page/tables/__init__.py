"""Tables, numbered and laid out in slots."""
