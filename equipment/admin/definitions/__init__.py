"""The admin's pages for powers, maneuvers, checks and conditions.

The form is laid out from the parts' own types, so a form, a file and the engine cannot disagree on a field.
"""
