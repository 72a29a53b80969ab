"""What is written from the model and the C API. No back end uses another."""
