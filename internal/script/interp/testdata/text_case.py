for s in ("hello wORLD", "it's 3rd-place", "", "élan ÉCOLE", "straße", "ǆ ǅ", "İı", "ﬁn", "ᾳ ᾀ"):
    print(s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), s.casefold())
