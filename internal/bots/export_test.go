package bots

// BackgroundEndLimit lets a test shorten the limit.
var BackgroundEndLimit = &backgroundEndLimit
