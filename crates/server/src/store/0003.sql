-- A room keeps who is in it, and can void a game.

-- JSON: the members, their places in the queue, and whether pairing is paused.
ALTER TABLE rooms ADD COLUMN roster TEXT NOT NULL DEFAULT '{}';
UPDATE rooms SET roster = (
    SELECT json_object('members', json_group_array(json_object('holder', holder, 'name', name, 'queued', rowid)))
    FROM waiting WHERE room = rooms.id
);
DROP TABLE waiting;

-- JSON: why the game does not count. Only its room writes this, so no move can undo it.
ALTER TABLE games ADD COLUMN void TEXT;
