for s in ("ΟΔΟΣ", "Σ", "ΑΣ ΑΣΑ", "Α.Σ", "ΑΣ'Α", "ΑΣ1"):
    print(s.lower(), s.title(), s.swapcase(), s.capitalize(), s.casefold())
