"""What is inferred from spelling and meaning, where no source says it."""
