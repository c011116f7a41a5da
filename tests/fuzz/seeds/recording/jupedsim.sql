CREATE TABLE trajectory_data (frame INTEGER, id INTEGER, pos_x REAL, pos_y REAL);
CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO metadata VALUES ('version', '2'), ('fps', '10.0');
INSERT INTO trajectory_data SELECT frame.value, id.value, 100 + 2 * frame.value, 100 + 50 * id.value
FROM generate_series(0, 4) frame, generate_series(0, 1) id;
