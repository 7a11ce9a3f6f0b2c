"""The scenes of linked play, and the service that works the cable beneath them."""
