"""What all games share: turns and tricks, actions, events, views and records."""
