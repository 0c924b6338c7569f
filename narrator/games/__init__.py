"""Each game's words, in the modules that `narrator.presenter` describes."""
