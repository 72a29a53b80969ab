"""The C back end: every decision about the generated code. Templates only lay it out."""
