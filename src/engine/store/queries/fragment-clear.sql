DELETE FROM fragments
