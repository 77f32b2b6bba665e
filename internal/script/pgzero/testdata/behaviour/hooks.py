import pygame


def on_key_down(unicode, key, mod):
    print("down", repr(key), key.name, int(mod), repr(unicode), keyboard[key], keyboard.left, pygame.key.name(key))


def on_key_up(key):
    print("up", key == pygame.K_a, key in {keys.LEFT: 1}, keyboard[key], keys.K_0 <= key <= keys.K_9 and key - keys.K_0)


def on_mouse_down(button, pos):
    print("press", pos, repr(button), button == mouse.LEFT)


def on_mouse_up():
    print("release")


def on_mouse_move(rel, buttons):
    print("move", rel, sorted(buttons))


def update(dt):
    if keyboard.space:
        print("space", dt)
    if keyboard.escape:
        exit()
        print("not reached")
