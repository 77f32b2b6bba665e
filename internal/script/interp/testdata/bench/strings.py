TEXT = "the quick brown fox jumps over the lazy dog " * 20


def run():
    for i in range(20):
        counts = {}
        for word in TEXT.split():
            counts[word] = counts.get(word, 0) + 1
        shouted = ""
        for letter in TEXT[:200]:
            if letter in "aeiou":
                shouted += letter.upper()
            else:
                shouted += letter
        ", ".join([f"{word}: {n}" for word, n in sorted(counts.items())])
        for score in range(50):
            label = "Score: " + str(score * i)
            label = f"{label} in {score / 7:.2f} s"
            if label.startswith("Score") and label[-1] == "s":
                label.replace("Score", "Points")
