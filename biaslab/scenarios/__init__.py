"""What is asked: study, item and question types, their loaders, and built-in stimuli."""
