"""Users, and the secrets by which they show who they are."""
