package protocol

import "github.com/playfield/playfield"

var roomRequests = []Request{SetName{}, SetReady{}, TakeSeat{}, FreeSeat{}, ShowLobby{}, LeaveRoom{}}

// SeatChoice says who is to take a seat. With none of Guest, Difficulty and Bot, it is a person at this page.
type SeatChoice struct {
	// Guest keeps the seat for someone on another device.
	Guest bool `json:"guest,omitempty"`
	// Difficulty and Bot name one of the game's.
	Difficulty string `json:"difficulty,omitempty"`
	Bot        string `json:"bot,omitempty"`
	// Settings are a person's values of the settings that are per player.
	Settings playfield.Values `json:"settings,omitempty"`
}

// RoomState is what a page knows of the room that it hosts or has joined.
type RoomState struct {
	Host bool `json:"host"` // this page is
	// Notice, if set, says why there is nothing to join. The other fields are then empty.
	Notice     *Text       `json:"notice,omitempty"`
	Invitation *Invitation `json:"invitation,omitempty"` // for the host
	Seats      []RoomSeat  `json:"seats,omitempty"`
	Watchers   int         `json:"watchers"`
	// Holds lists those who are keeping the match paused.
	Holds []Hold `json:"holds,omitempty"`
}

// Invitation is how others find a room.
type Invitation struct {
	Link string `json:"link"`
	QR   []byte `json:"qr,omitempty"` // a PNG, with a pixel for each module
	// Others are the room's links on the machine's other networks.
	Others []string `json:"others,omitempty"`
}

// RoomSeat is a seat of a room's matches.
type RoomSeat struct {
	Name  string `json:"name"` // empty for a person who has given none
	Bot   bool   `json:"bot,omitempty"`
	Guest bool   `json:"guest,omitempty"` // it is for someone who joins
	Free  bool   `json:"free,omitempty"`
	Own   bool   `json:"own,omitempty"` // it is this page's
	Ready bool   `json:"ready,omitempty"`
	Away  bool   `json:"away,omitempty"`
	Wins  int    `json:"wins"` // since the players last changed
}

// Hold is one page's pause.
type Hold struct {
	Seat int  `json:"seat"`
	Away bool `json:"away,omitempty"` // it has lost its connection, or does not answer
	// Seconds is how much longer it may last.
	Seconds int `json:"seconds"`
}

// SetName gives the nickname by which the room knows this page's player.
type SetName struct {
	request
	Name string `json:"name"`
}

// SetReady says whether this page's people want the next match to start. It starts when all do.
type SetReady struct {
	request
	Ready bool `json:"ready"`
	// Settings holds each person's values of the settings that are per player.
	Settings []playfield.Values `json:"settings,omitempty"`
}

// TakeSeat gives a watcher a free seat.
type TakeSeat struct{ request }

// FreeSeat makes a watcher of a guest, between matches. Only the host may free another's seat.
type FreeSeat struct {
	request
	Seat int `json:"seat"`
}

// ShowLobby goes from a match's result back to the room's lobby.
type ShowLobby struct{ request }

// LeaveRoom gives up a guest's place. From the host, it closes the room, whose link then stops working.
type LeaveRoom struct{ request }
