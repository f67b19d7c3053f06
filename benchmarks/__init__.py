# A fight's current state, for what plays it from outside.
HEAD_STATE = """
    SELECT state FROM combat_step JOIN combat_encounter e ON e.id = encounter_id AND number = e.head
    WHERE e.id = %s
"""
