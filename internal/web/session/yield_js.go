package session

import "syscall/js"

// inWorker says that the session has one thread, which must not be kept long.
const inWorker = true

// yield lets the page's messages in. Go takes none while a timer is due, so without it a
// game that is too slow for its rate would never hear a key.
func yield() {
	returned := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(returned)
		return nil
	})
	defer resume.Release()
	js.Global().Call("setTimeout", resume)
	<-returned
}
