"""The model file: a zip of JSON and raw arrays, described in docs/model-format.md."""
