"""Tables out: predictions, results and review sheets."""
