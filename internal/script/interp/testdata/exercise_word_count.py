text = "the cat and the hat and the bat"
counts, by_length = {}, {}
for word in text.split():
    counts[word] = counts.get(word, 0) + 1
    by_length.setdefault(len(set(word) & set("hat")), []).append(word)
for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
    print(f"{word:<5}{'*' * count:>4}")
print(by_length, max(counts, key=counts.get), {n: w for w, n in counts.items()})
