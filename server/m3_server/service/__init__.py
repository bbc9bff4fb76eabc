"""What a running backend keeps: the organizer, its Wikipedia and the pairing."""
