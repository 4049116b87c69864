"""The services of docker-compose.yml, run from local programs. For Linux and macOS."""
