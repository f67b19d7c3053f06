"""Readers of the files that Storytellers bring. Plain Python: nothing here touches the database."""
