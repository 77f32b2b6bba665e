package stdlib

import (
	"maps"
	"slices"
	"strings"
)

const (
	storageRemedy = `Keep it in storage instead, as in storage["best"] = 10.`
	outsideRemedy = "A script cannot reach other programs, the network or files outside its folder. Remove the code that needs it."
)

// refusedModules are the other modules of CPython's standard library, and well-known packages.
var refusedModules = []struct{ names, remedy string }{
	{"turtle turtledemo", "Draw with screen.draw.line and screen.draw.circle in draw() instead."},
	{`tkinter curses idlelib customtkinter easygui guizero pyglet arcade kivy PyQt5 PyQt6 PySide6 wx ursina panda3d pyxel OpenGL
		raylib PySimpleGUI pygame_gui pygame_menu`, "A script has one window. Draw in it with screen, in draw()."},
	{"numpy scipy pandas sympy array", "Use lists, and lists of lists for a grid, with the module math."},
	{"matplotlib seaborn plotly", "Draw the chart with screen.draw.line and screen.draw.filled_rect instead."},
	{"PIL cv2 imageio imghdr", "Put pictures in the folder images, and show them with Actor or screen.blit."},
	{"torch tensorflow keras sklearn gym gymnasium", "Train outside the script, in a Python program that plays it."},
	{`winsound playsound wave audioop aifc sunau sndhdr ossaudiodev pyaudio pydub pyttsx3 gtts pyfxr`,
		"Put sounds in the folder sounds and play them with sounds.NAME.play(), or use tone.play."},
	{"keyboard pynput pyautogui msvcrt getpass readline termios tty", "Read keys with keyboard.NAME or on_key_down(key), which need no import."},
	{"threading _thread multiprocessing concurrent asyncio sched signal timeit", "Use clock.schedule or clock.schedule_interval to run a function later."},
	{"queue", "Use collections.deque for a queue, or heapq for a priority queue."},
	{"pickle shelve sqlite3 dbm marshal tempfile shutil", storageRemedy},
	{"re fnmatch shlex", "Use the methods of str, such as split, find, replace, startswith and isdigit."},
	{"glob fileinput", "Use os.listdir to list a folder, and open to read a file."},
	{"decimal fractions cmath numbers", `Use int and float. round(x, 2) and f"{x:.2f}" give two decimal places.`},
	{"secrets uuid", "Use the module random, which follows the game's seed."},
	{"logging pprint traceback pdb colorama termcolor rich tabulate tqdm", "Use print instead."},
	{"xml html yaml toml tomllib configparser plistlib openpyxl pytmx", "Keep the data in a JSON or CSV file, and read it with json or csv."},
	{"argparse getopt optparse", "A script has no command line. Put its settings in variables at the top."},
	{"unittest doctest pytest", "Check results with assert, or run the tests with Python itself."},
	{"weakref", "Keep an ordinary reference instead."},
	{"emoji", "Write the character itself in the string."},
	{`socket socketserver ssl select selectors http urllib urllib3 requests httpx aiohttp websockets flask django bs4 ftplib imaplib
		poplib smtplib nntplib telnetlib xmlrpc wsgiref cgi cgitb email mailbox webbrowser antigravity subprocess ctypes mmap
		fcntl pty pipes posix nt pwd grp spwd nis resource syslog winreg msilib win32api psutil serial RPi gpiozero networkzero`, outsideRemedy},
	{`ast atexit base64 bdb binascii bz2 cProfile calendar chunk cmd code codecs codeop compileall contextvars copyreg crypt difflib
		dis encodings ensurepip errno faulthandler filecmp genericpath gettext graphlib gzip hashlib hmac importlib inspect
		ipaddress keyword lib2to3 linecache locale lzma mailcap mimetypes modulefinder netrc ntpath nturl2path opcode pickletools
		pkgutil posixpath profile pstats py_compile pyclbr pydoc pydoc_data pyexpat quopri reprlib rlcompleter runpy site
		sre_compile sre_constants sre_parse stat stringprep struct symtable sysconfig tabnanny tarfile this token tokenize
		trace tracemalloc unicodedata uu venv xdrlib zipapp zipfile zipimport zlib zoneinfo json.encoder
		json.scanner json.tool pip pkg_resources setuptools typing_extensions pymunk noise perlin_noise networkx`, ""},
}

// Remedy returns the advice for a module that is refused, or "" for any other name.
func Remedy(name string) string {
	top, _, _ := strings.Cut(name, ".")
	for _, group := range refusedModules {
		for refused := range strings.FieldsSeq(group.names) {
			switch {
			case refused != name && refused != top:
			case group.remedy != "":
				return group.remedy
			default:
				return "Use the modules that a script has: " + strings.Join(Names(), ", ") + "."
			}
		}
	}
	return ""
}

// Names returns the modules that a script can import, in order.
func Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(modules)), func(name string) bool { return name[0] == '_' })
}
