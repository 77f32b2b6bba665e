for newline in None, "", "\n", "\r", "\r\n":
    print(list(open("endings.txt", newline=newline)), repr(open("endings.txt", newline=newline).read()))
    file = open("endings.txt", newline=newline)
    print([file.read(4) for _ in range(8)])
