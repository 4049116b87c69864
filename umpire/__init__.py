"""The Django project: settings, the server, the commands and the lobby."""
