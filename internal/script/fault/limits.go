package fault

func limitFault(cause, remedy string) *Fault {
	return &Fault{Cause: cause, Remedy: remedy, Stopped: true}
}

// The faults of a script that exceeds a limit.
var (
	InfiniteLoop = limitFault("This loop never ends, or takes far too long for one tick.",
		"Make sure its condition becomes false. update already runs 60 times a second, so it needs no loop to keep the game going.")
	Timeout = limitFault("The script took far too long here, and was stopped.",
		"Look for a loop that never ends, or a huge range or number. Spread long work over many ticks.")
	SlowTicks = limitFault("The script takes too long on tick after tick, and was stopped.",
		"Do less in each tick. Remove the objects that have left the screen, and let collisions(a, b) compare lists.")
	Recursion = limitFault("This function calls itself without end, or more than 1000 times over.",
		"Give it a case in which it returns without calling itself, or use a loop.")
	NestingTooDeep = limitFault("A value here has lists or objs inside one another, far too many levels deep.",
		"Look for a line that wraps a value in itself again and again, such as x = [x]. To add an item, write x.append(item).")
	TooManyArguments = limitFault("This call is given far too many values at once.",
		"Pass the list itself, without * before it, or go through it with a for loop.")
	OutOfMemory = limitFault("The script used too much memory here, and was stopped.",
		"Look for a list or a text that is huge or keeps growing, or for a loop that never ends.")
)
