for text in "1;", "1 ;  # c", "*[1],2", "(1),*[2]", "(*[1],2)", "[*[1]],2", "2*3,4", "';'", "1 # ;", "1, ';'\n":
    try:
        print(eval(text))
    except SyntaxError:
        print("no expression:", text)
