"""What a strict Content-Security-Policy is, said without the code that writes it."""

import re

SOURCE = re.compile(r"'self'|'none'|'sha256-[\w+/=]+'")
ALSO = {"img-src": "data:", "font-src": "data:", "connect-src": r"wss?://[\w.:]+"}


def assert_strict(answer):
    policy = {name: rest for name, *rest in map(str.split, answer.headers["Content-Security-Policy"].split(";"))}
    assert "default-src" in policy
    assert "sandbox" in policy or policy["base-uri"] == policy["frame-ancestors"] == ["'none'"]
    for name, sources in policy.items():
        assert all(SOURCE.fullmatch(each) or re.fullmatch(ALSO.get(name, ""), each) for each in sources), policy
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
