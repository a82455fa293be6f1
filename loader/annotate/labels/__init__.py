"""The label detector. A label is told by its punctuation and words (`in_text`), or by its markup (`in_markup`)."""
