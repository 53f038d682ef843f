"""The lessons' objects, each with the experiment that only it runs."""
