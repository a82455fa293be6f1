"""The DOM alone: parsing, style, text as spans, tables laid out, the outline of headings and embedded data.

It knows nothing of ontologies, and does not say where the records are.
"""
