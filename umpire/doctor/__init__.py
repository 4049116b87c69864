"""What `umpire doctor` looks at. It changes no game, and connects only to loopback and the configured services."""
