package session

import (
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/protocol"
)

// checkSetting tells the page what a setting's text stands for, so that it can paint it.
func (e *Env) checkSetting(request protocol.CheckSetting) error {
	setting, err := e.Game.Setting(request.Setting)
	if err != nil {
		return err
	}
	reply := protocol.CheckedSetting{Setting: setting.Name, Text: request.Text}
	if reply.Value, err = setting.Check(request.Text); err != nil {
		reply.Error = new(errorText(settingError(e.Game, playfield.Values{setting.Name: request.Text}, e.Conn.view.Language, err)))
	}
	e.Conn.Send(reply)
	return nil
}

// sendSetupLink sends the link of the position that a match of the open game would start from.
func (e *Env) sendSetupLink(request protocol.GetLink) error {
	grid, err := linkingGrid(e.Game, request.Setting)
	if err != nil {
		return err
	}
	settings := merged(e.Config.Settings, request.Settings)
	setup, err := e.Game.Setup(0, settings)
	if err != nil {
		return settingError(e.Game, settings, e.Conn.view.Language, err)
	}
	return e.sendLink(request, grid, setup.Settings)
}

// sendGameLink sends the link of a player's position in a match of the open game.
func (e *Env) sendGameLink(request protocol.GetLink, game playfield.Game, player int) error {
	grid, err := linkingGrid(e.Game, request.Setting)
	if err != nil {
		return err
	}
	if grid.Capture == nil {
		return fmt.Errorf("setting %s has no link of a game in progress", request.Setting)
	}
	return e.sendLink(request, grid, grid.Capture(game, player))
}

func (e *Env) sendLink(request protocol.GetLink, grid *playfield.Grid, settings playfield.Values) error {
	url, err := grid.Link(settings)
	if t, ok := err.(translatable); ok {
		return errors.New(t.Translate(e.Conn.view.Language))
	} else if err != nil {
		return err
	}
	e.Conn.Send(protocol.Link{Setting: request.Setting, URL: url})
	return nil
}

func linkingGrid(spec *playfield.Spec, name string) (*playfield.Grid, error) {
	setting, err := spec.Setting(name)
	if err == nil && (setting.Grid == nil || setting.Grid.Link == nil) {
		err = fmt.Errorf("setting %s has no link", name)
	}
	return setting.Grid, err
}
