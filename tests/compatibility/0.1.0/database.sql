BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE caches (
	id TEXT NOT NULL, 
	secret TEXT NOT NULL, owner TEXT, details JSON, created_at DATETIME, 
	CONSTRAINT caches_pk PRIMARY KEY (id)
);
INSERT INTO "caches" VALUES('classic','dWIFnSsSZuEX5c7TpCqaNwBc6yByJg0KhM2X-y6kFZM',NULL,NULL,NULL);
INSERT INTO "caches" VALUES('6cUYd1jUb1ay0GMu','9VA3CpTKrsQhU99FXyM-R1eg57y8ymP9r6IMZIPA80U','bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83','{"title": "Oak", "answer": ["121/2", "101/4"], "race": null, "formula": null, "posted": null, "code": null, "tolerance_m": 0, "message": "Here"}','2026-12-25 04:51:37.793728');
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	data JSON NOT NULL, 
	request TEXT, 
	CONSTRAINT events_pk PRIMARY KEY (game_id, version), 
	CONSTRAINT events_game_id_fk FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',1,'created','{"version": 1, "type": "created", "at": "2026-12-25T04:51:36.729Z", "seats": {"south": {"type": "human", "name": "Aino"}, "north": {"type": "open"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 600, "seconds_per_move": 600}, "status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null}',NULL);
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',2,'joined','{"version": 2, "type": "joined", "at": "2026-12-25T04:51:36.857Z", "by": "north", "name": "Bolek", "status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null}',NULL);
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',3,'move','{"version": 3, "type": "move", "at": "2026-12-25T04:51:36.869Z", "by": "south", "move": "321123", "route": [], "status": "setup", "position": "321123/000000/000000/000000/000000/000000 n", "to_move": "north", "deadline": null, "draw_offer": null, "result": null}','bae6902657e95b12 move 321123');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',4,'move','{"version": 4, "type": "move", "at": "2026-12-25T04:51:36.875Z", "by": "north", "move": "213312", "route": [], "status": "playing", "position": "321123/000000/000000/000000/000000/213312 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.875Z", "draw_offer": null, "result": null}','fd58568b4be9a26f move 213312');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',5,'move','{"version": 5, "type": "move", "at": "2026-12-25T04:51:36.880Z", "by": "south", "move": "d1-e3", "route": ["d1", "e1", "e2", "e3"], "status": "playing", "position": "321023/000000/000010/000000/000000/213312 n", "to_move": "north", "deadline": "2026-12-25T05:01:36.880Z", "draw_offer": null, "result": null}','bae6902657e95b12 move d1-e3');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',6,'move','{"version": 6, "type": "move", "at": "2026-12-25T04:51:36.889Z", "by": "north", "move": "e6xc6=c4", "route": ["e6", "d6", "d5", "c5", "c6"], "status": "playing", "position": "321023/000000/000010/003000/000000/211302 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.889Z", "draw_offer": null, "result": null}','fd58568b4be9a26f move e6xc6=c4');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',7,'move','{"version": 7, "type": "move", "at": "2026-12-25T04:51:36.894Z", "by": "south", "move": "f1-e4", "route": ["f1", "f2", "f3", "e3", "e4"], "status": "playing", "position": "321020/000000/000010/003030/000000/211302 n", "to_move": "north", "deadline": "2026-12-25T05:01:36.894Z", "draw_offer": null, "result": null}','bae6902657e95b12 move f1-e4');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',8,'move','{"version": 8, "type": "move", "at": "2026-12-25T04:51:36.899Z", "by": "north", "move": "b6-goal", "route": ["b6", "c6", "d6", "d5", "d4", "c4", "c3", "c2", "c1", "goal"], "status": "second_chance", "position": "321020/000000/000010/003030/000000/201302 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.899Z", "draw_offer": null, "result": null}','fd58568b4be9a26f move b6-goal');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',9,'takeback','{"version": 9, "type": "takeback", "at": "2026-12-25T04:51:36.906Z", "by": "south", "withdraws": [7, 8], "status": "playing", "position": "321023/000000/000010/003000/000000/211302 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.906Z", "draw_offer": null, "result": null}','bae6902657e95b12 takeback');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',10,'draw_offered','{"version": 10, "type": "draw_offered", "at": "2026-12-25T04:51:36.913Z", "by": "north", "status": "playing", "position": "321023/000000/000010/003000/000000/211302 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.906Z", "draw_offer": "north", "result": null}','fd58568b4be9a26f offer north');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',11,'move','{"version": 11, "type": "move", "at": "2026-12-25T04:51:36.922Z", "by": "south", "move": "f1-e4", "route": ["f1", "f2", "f3", "e3", "e4"], "status": "playing", "position": "321020/000000/000010/003030/000000/211302 n", "to_move": "north", "deadline": "2026-12-25T05:01:36.922Z", "draw_offer": null, "result": null}','bae6902657e95b12 move f1-e4');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',12,'move','{"version": 12, "type": "move", "at": "2026-12-25T04:51:36.926Z", "by": "north", "move": "b6-goal", "route": ["b6", "c6", "d6", "d5", "d4", "c4", "c3", "c2", "c1", "goal"], "status": "second_chance", "position": "321020/000000/000010/003030/000000/201302 s", "to_move": "south", "deadline": "2026-12-25T05:01:36.926Z", "draw_offer": null, "result": null}','fd58568b4be9a26f move b6-goal');
INSERT INTO "events" VALUES('z334O49nVR2VsFdd',13,'finished','{"version": 13, "type": "finished", "at": "2026-12-25T04:51:36.933Z", "status": "finished", "position": "321020/000000/000010/003030/000000/201302 s", "to_move": null, "deadline": null, "draw_offer": null, "result": {"winner": "north", "reason": "goal"}}','bae6902657e95b12 resign south');
INSERT INTO "events" VALUES('WPGekNoOs3Q4RnXq',1,'created','{"version": 1, "type": "created", "at": "2026-12-25T04:51:36.941Z", "seats": {"south": {"type": "human", "name": "Bolek"}, "north": {"type": "human", "name": "Aino"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 600, "seconds_per_move": 600}, "status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',1,'created','{"version": 1, "type": "created", "at": "2026-12-25T04:51:37.769Z", "race": {"size": 40, "steps": [3, 5, 7, 11], "starts": [0, 0, 0, 0]}, "formula": "N 61\u00b0 (x1-x4-9)(x3-x2-2).(x3-22)(x4+x1-17)(x2-12)\nE 24\u00b0 (x4-4)(x3-x2-10).(x1-7)(x3-x2-8)(x2-16)", "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',2,'move','{"version": 2, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 1, "by": "x1", "from": 0, "to": 3, "captured": [], "status": "playing", "result": null}','bae6902657e95b12 turns 40');
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',3,'move','{"version": 3, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 2, "by": "x2", "from": 0, "to": 5, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',4,'move','{"version": 4, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 3, "by": "x3", "from": 0, "to": 7, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',5,'move','{"version": 5, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 4, "by": "x4", "from": 0, "to": 11, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',6,'move','{"version": 6, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 5, "by": "x1", "from": 3, "to": 6, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',7,'move','{"version": 7, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 6, "by": "x2", "from": 5, "to": 10, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',8,'move','{"version": 8, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 7, "by": "x3", "from": 7, "to": 14, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',9,'move','{"version": 9, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 8, "by": "x4", "from": 11, "to": 22, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',10,'move','{"version": 10, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 9, "by": "x1", "from": 6, "to": 9, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',11,'move','{"version": 11, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 10, "by": "x2", "from": 10, "to": 15, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',12,'move','{"version": 12, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 11, "by": "x3", "from": 14, "to": 21, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',13,'move','{"version": 13, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 12, "by": "x4", "from": 22, "to": 33, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',14,'move','{"version": 14, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 13, "by": "x1", "from": 9, "to": 12, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',15,'move','{"version": 15, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 14, "by": "x2", "from": 15, "to": 20, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',16,'move','{"version": 16, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 15, "by": "x3", "from": 21, "to": 28, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',17,'move','{"version": 17, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 16, "by": "x4", "from": 33, "to": 4, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',18,'move','{"version": 18, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 17, "by": "x1", "from": 12, "to": 15, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',19,'move','{"version": 19, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 18, "by": "x2", "from": 20, "to": 25, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',20,'move','{"version": 20, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 19, "by": "x3", "from": 28, "to": 35, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',21,'move','{"version": 21, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 20, "by": "x4", "from": 4, "to": 15, "captured": ["x1"], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',22,'move','{"version": 22, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 21, "by": "x2", "from": 25, "to": 30, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',23,'move','{"version": 23, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 22, "by": "x3", "from": 35, "to": 2, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',24,'move','{"version": 24, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 23, "by": "x4", "from": 15, "to": 26, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',25,'move','{"version": 25, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 24, "by": "x2", "from": 30, "to": 35, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',26,'move','{"version": 26, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 25, "by": "x3", "from": 2, "to": 9, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',27,'move','{"version": 27, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 26, "by": "x4", "from": 26, "to": 37, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',28,'move','{"version": 28, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 27, "by": "x2", "from": 35, "to": 0, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',29,'move','{"version": 29, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 28, "by": "x3", "from": 9, "to": 16, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',30,'move','{"version": 30, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 29, "by": "x4", "from": 37, "to": 8, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',31,'move','{"version": 31, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 30, "by": "x2", "from": 0, "to": 5, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',32,'move','{"version": 32, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 31, "by": "x3", "from": 16, "to": 23, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',33,'move','{"version": 33, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 32, "by": "x4", "from": 8, "to": 19, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',34,'move','{"version": 34, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 33, "by": "x2", "from": 5, "to": 10, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',35,'move','{"version": 35, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 34, "by": "x3", "from": 23, "to": 30, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',36,'move','{"version": 36, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 35, "by": "x4", "from": 19, "to": 30, "captured": ["x3"], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',37,'move','{"version": 37, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 36, "by": "x2", "from": 10, "to": 15, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',38,'move','{"version": 38, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 37, "by": "x4", "from": 30, "to": 1, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',39,'move','{"version": 39, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 38, "by": "x2", "from": 15, "to": 20, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',40,'move','{"version": 40, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 39, "by": "x4", "from": 1, "to": 12, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('wgWUf8TnNftc33do',41,'move','{"version": 41, "type": "move", "at": "2026-12-25T04:51:37.774Z", "turn": 40, "by": "x2", "from": 20, "to": 25, "captured": [], "status": "playing", "result": null}',NULL);
INSERT INTO "events" VALUES('mqDk7b2DilgLbu3I',1,'created','{"version": 1, "type": "created", "at": "2026-12-25T04:51:37.781Z", "seats": {"south": {"type": "human", "name": null}, "north": {"type": "open"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 86400, "seconds_per_move": null}, "status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null}',NULL);
INSERT INTO "events" VALUES('LgMw88ydeylYp8UL',1,'created','{"version": 1, "type": "created", "at": "2026-12-25T04:51:37.787Z", "seats": {"south": {"type": "bot", "level": 1}, "north": {"type": "human", "name": null}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 60, "seconds_per_move": null}, "status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null}',NULL);
CREATE TABLE games (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	rules_version INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	state JSON NOT NULL, 
	title TEXT, 
	visibility TEXT NOT NULL, 
	imported BOOLEAN NOT NULL, 
	rematch TEXT, 
	creator TEXT NOT NULL, 
	south TEXT, 
	north TEXT, 
	invite TEXT, 
	status TEXT NOT NULL, 
	to_move TEXT, 
	deadline DATETIME, 
	folded_title TEXT NOT NULL, 
	folded_names TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT games_pk PRIMARY KEY (id), 
	CONSTRAINT games_rematch_fk FOREIGN KEY(rematch) REFERENCES games (id) ON DELETE SET NULL
);
INSERT INTO "games" VALUES('z334O49nVR2VsFdd','gyges',1,13,'{"status": "finished", "position": "321020/000000/000010/003030/000000/201302 s", "to_move": null, "deadline": null, "draw_offer": null, "result": {"winner": "north", "reason": "goal"}, "moves": ["321123", "213312", "d1-e3", "e6xc6=c4", "f1-e4", "b6-goal"], "versions": [3, 4, 5, 6, 11, 12], "earlier": ["000000/000000/000000/000000/000000/000000 s", "321123/000000/000000/000000/000000/000000 n", "321123/000000/000000/000000/000000/213312 s", "321023/000000/000010/000000/000000/213312 n", "321023/000000/000010/003000/000000/211302 s", "321020/000000/000010/003030/000000/211302 n"], "takebacks": [4], "seats": {"south": {"type": "human", "name": "Aino"}, "north": {"type": "human", "name": "Bolek"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 600, "seconds_per_move": 600}}','Häme','public',0,'WPGekNoOs3Q4RnXq','bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83','bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83','fd58568b4be9a26fa0c15f045d2720ed9cdcb7c1f70db1027cc87230cdee5ab6','f6d225f2adaaf57e54baf18b5375d9ca0a40d50d40898c118e4c5d0c6a206677','finished',NULL,NULL,'häme','aino
bolek','2026-12-25 04:51:36.729208','2026-12-25 04:51:36.933581');
INSERT INTO "games" VALUES('WPGekNoOs3Q4RnXq','gyges',1,1,'{"status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null, "moves": [], "versions": [], "earlier": [], "takebacks": [], "seats": {"south": {"type": "human", "name": "Bolek"}, "north": {"type": "human", "name": "Aino"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 600, "seconds_per_move": 600}}','Häme','public',0,NULL,'bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83','fd58568b4be9a26fa0c15f045d2720ed9cdcb7c1f70db1027cc87230cdee5ab6','bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83',NULL,'setup','south',NULL,'häme','bolek
aino','2026-12-25 04:51:36.941195','2026-12-25 04:51:36.941195');
INSERT INTO "games" VALUES('wgWUf8TnNftc33do','race',1,41,'{"status": "playing", "result": null, "race": {"size": 40, "steps": [3, 5, 7, 11], "starts": [0, 0, 0, 0]}, "formula": "N 61\u00b0 (x1-x4-9)(x3-x2-2).(x3-22)(x4+x1-17)(x2-12)\nE 24\u00b0 (x4-4)(x3-x2-10).(x1-7)(x3-x2-8)(x2-16)", "turn": 40, "captures": [{"turn": 20, "by": "x4", "piece": "x1", "square": 15}, {"turn": 35, "by": "x4", "piece": "x3", "square": 30}], "squares": {"x2": 25, "x4": 12}}',NULL,'public',0,NULL,'bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83',NULL,NULL,NULL,'playing',NULL,NULL,'','','2026-12-25 04:51:37.769489','2026-12-25 04:51:37.774515');
INSERT INTO "games" VALUES('mqDk7b2DilgLbu3I','gyges',1,1,'{"status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null, "moves": [], "versions": [], "earlier": [], "takebacks": [], "seats": {"south": {"type": "human", "name": null}, "north": {"type": "open"}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 86400, "seconds_per_move": null}}',NULL,'unlisted',0,NULL,'bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83','bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83',NULL,'71fd97de72b9ad8a26c88c870be7d1499e2aa1ff53e3eca38fd209f6fe51e574','setup','south',NULL,'','
','2026-12-25 04:51:37.781950','2026-12-25 04:51:37.781950');
INSERT INTO "games" VALUES('LgMw88ydeylYp8UL','gyges',1,1,'{"status": "setup", "position": "000000/000000/000000/000000/000000/000000 s", "to_move": "south", "deadline": null, "draw_offer": null, "result": null, "moves": [], "versions": [], "earlier": [], "takebacks": [], "seats": {"south": {"type": "bot", "level": 1}, "north": {"type": "human", "name": null}}, "options": {"no_repeat": "squares", "second_chances": 3, "second_chance_seconds": 60, "seconds_per_move": null}}',NULL,'public',0,NULL,'bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83',NULL,'bae6902657e95b1281eb5cacff8cdc686987c4a1ebf500cbf10f415a0bb64b83',NULL,'setup','south',NULL,'','
','2026-12-25 04:51:37.787071','2026-12-25 04:51:37.787071');
CREATE TABLE guesses (
	cache_id TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	is_right BOOLEAN NOT NULL, 
	times INTEGER NOT NULL, 
	CONSTRAINT guesses_pk PRIMARY KEY (cache_id, answer, is_right), 
	CONSTRAINT guesses_cache_id_fk FOREIGN KEY(cache_id) REFERENCES caches (id) ON DELETE CASCADE
);
INSERT INTO "guesses" VALUES('6cUYd1jUb1ay0GMu','N 60° 30.000 E 025° 30.000',0,1);
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	lane TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	game_id TEXT, 
	question JSON, 
	status TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	progress DOUBLE NOT NULL, 
	result JSON, 
	queued_at DOUBLE NOT NULL, 
	ready_at DOUBLE, client TEXT, 
	CONSTRAINT jobs_pk PRIMARY KEY (id), 
	CONSTRAINT jobs_game_id_fk FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('3cmIwuX6klZk4LUH','review','study',1,'z334O49nVR2VsFdd','null','done',1,1.0,'{"moves": [{"version": 5, "by": "south", "move": "d1-e3", "score": -0.269, "win_in": null, "allows_win_in": null, "verdict": "good", "better": null, "better_route": null, "line": [], "routes": []}, {"version": 6, "by": "north", "move": "e6xc6=c4", "score": -0.185, "win_in": null, "allows_win_in": null, "verdict": "good", "better": null, "better_route": null, "line": [], "routes": []}, {"version": 11, "by": "south", "move": "f1-e4", "score": -1.0, "win_in": null, "allows_win_in": 1, "verdict": "blunder", "better": "f1xe3=d5", "better_route": ["f1", "f2", "f3", "e3"], "line": ["b6-goal"], "routes": [["b6", "c6", "d6", "d5", "d4", "c4", "c3", "c2", "c1", "goal"]]}, {"version": 12, "by": "north", "move": "b6-goal", "score": 1.0, "win_in": 1, "allows_win_in": null, "verdict": "good", "better": null, "better_route": null, "line": [], "routes": []}]}',1.7981742969590082168e+09,NULL,'75d87249365507bcc653be7752118984106e881c02a9f8a99f4ca0d90ea008b5');
INSERT INTO "jobs" VALUES('PMqcOR7YjQDEZd2D','bot_move','people',0,'LgMw88ydeylYp8UL','null','queued',0,0.0,'null',1.79817429778801202771e+09,1.79817429778801202771e+09,NULL);
CREATE TABLE tries (
	id INTEGER NOT NULL, 
	cache_id TEXT NOT NULL, 
	client TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT tries_pk PRIMARY KEY (id), 
	CONSTRAINT tries_cache_id_fk FOREIGN KEY(cache_id) REFERENCES caches (id) ON DELETE CASCADE
);
INSERT INTO "tries" VALUES(1,'6cUYd1jUb1ay0GMu','24737a3972128400090f791241921882ef6bf965b9d7c7b59933f00d70d144d4','2026-12-25 04:51:37.806032');
CREATE INDEX games_by_age ON games (created_at, id);
CREATE INDEX games_by_kind ON games (kind, created_at, id);
CREATE INDEX games_by_status ON games (status, created_at, id);
CREATE INDEX games_by_creator ON games (creator);
CREATE INDEX games_by_south ON games (south) WHERE south IS NOT NULL;
CREATE INDEX games_by_north ON games (north) WHERE north IS NOT NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
CREATE INDEX tries_by_client ON tries (cache_id, client, at);
CREATE INDEX jobs_by_game ON jobs (game_id, queued_at);
CREATE INDEX jobs_by_readiness ON jobs (ready_at) WHERE ready_at IS NOT NULL;
COMMIT;
