//go:build sitebots

package arcade

import "github.com/playfield/playfield/internal/web/export/worker"

func init() { seatBots = (*worker.Plan).SeatBots }
