"""What people have said of the words: the user, and the makers of MorphyNet."""
