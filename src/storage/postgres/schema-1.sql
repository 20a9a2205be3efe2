-- Schema 1. This file is never edited once it is released: a change is a new file, listed in schema.rs.

-- It has one row. The content is the text of the files that every server plays by.
CREATE TABLE harvest_world (
    schema_version integer NOT NULL,
    content text,
    content_version bigint NOT NULL DEFAULT 0
);
INSERT INTO harvest_world (schema_version) VALUES (0);

-- It numbers the versions of documents, the messages and the sessions of lanes.
CREATE SEQUENCE harvest_numbers;

-- A document that has an owner is transient: it is removed together with that server.
-- The pages are left half empty, so that a move can rewrite its row without touching an index.
CREATE TABLE harvest_documents (
    collection text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    owner bigint,
    places bytea[] NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (collection, key)
) WITH (fillfactor = 40, toast_tuple_target = 4080);
CREATE INDEX ON harvest_documents (owner) WHERE owner IS NOT NULL;

-- The entries of all lists. A place sorts as its entry does.
CREATE TABLE harvest_entries (
    place bytea PRIMARY KEY,
    collection text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    owner bigint,
    summary text NOT NULL
);

-- Each group of a counted list is cut into spans, which know how many entries they hold.
CREATE TABLE harvest_spans (start bytea PRIMARY KEY, length integer NOT NULL) WITH (fillfactor = 50);

CREATE TABLE harvest_last_ids (collection text COLLATE "C" PRIMARY KEY, id bigint NOT NULL);

CREATE TABLE harvest_servers (id bigint PRIMARY KEY, description text NOT NULL, seen_at timestamptz NOT NULL);

-- The last batch that each lane of each server has committed, for a server that has not heard the answer.
CREATE TABLE harvest_receipts (
    server bigint NOT NULL,
    lane text NOT NULL,
    session bigint NOT NULL,
    batch bigint NOT NULL DEFAULT 0,
    verdicts bigint[] NOT NULL DEFAULT '{}',
    used_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (server, lane)
);

-- What each server has yet to read. A row is a 'message' or a 'lasting' one, whose key is its kind; the 'mirror' of a written
-- document; or a 'gap', which says that a server has left.
CREATE TABLE harvest_messages (
    server bigint NOT NULL,
    id bigint NOT NULL DEFAULT nextval('harvest_numbers'),
    subject text NOT NULL,
    version bigint NOT NULL DEFAULT 0,
    collection text NOT NULL DEFAULT '',
    key text NOT NULL DEFAULT '',
    body text,
    PRIMARY KEY (server, id)
);

-- Whoever changes a list, a server or a message holds this lock until their commit, which puts those commits in one order.
CREATE FUNCTION harvest_lock() RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(7521977110938088448)
$$;

CREATE FUNCTION harvest_wake(recipient bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_notify('harvest_' || recipient, '')
$$;

-- Lists ---------------------------------------------------------------------------------------------------------------

-- Returns where the group of a place starts, if its list is counted.
CREATE FUNCTION harvest_counted_group(place bytea) RETURNS bytea LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN get_byte(place, 3) & 1 = 1
        THEN substring(place FOR 4 + position('\xff'::bytea IN substring(place FROM 5))) END
$$;

-- Counts an entry that has just been added (1) or removed (-1). A span that grows too long is split.
CREATE FUNCTION harvest_count_entry(changed bytea, change integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    group_start bytea := harvest_counted_group(changed);
    span record;
BEGIN
    IF group_start IS NULL THEN
        RETURN;
    END IF;
    SELECT start, length + change AS length INTO span FROM harvest_spans
        WHERE start >= group_start AND start <= changed ORDER BY start DESC LIMIT 1;
    IF NOT FOUND THEN
        INSERT INTO harvest_spans VALUES (group_start, 1);
    ELSIF span.length = 0 THEN
        DELETE FROM harvest_spans WHERE start = span.start;
    ELSIF span.length <= 512 THEN
        UPDATE harvest_spans SET length = span.length WHERE start = span.start;
    ELSE
        UPDATE harvest_spans SET length = 256 WHERE start = span.start;
        INSERT INTO harvest_spans
            SELECT place, span.length - 256 FROM harvest_entries WHERE place >= span.start ORDER BY place OFFSET 256 LIMIT 1;
    END IF;
END $$;

-- Returns how many entries of a counted group lie before a place.
CREATE FUNCTION harvest_rank(group_start bytea, bound bytea) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
DECLARE
    last_start bytea := (SELECT start FROM harvest_spans
        WHERE start >= group_start AND start <= bound ORDER BY start DESC LIMIT 1);
BEGIN
    RETURN (SELECT coalesce(sum(length), 0) FROM harvest_spans WHERE start >= group_start AND start < last_start)
        + (SELECT count(*) FROM harvest_entries WHERE place >= last_start AND place < bound);
END $$;

-- Counts the entries from one place up to another, in one group.
CREATE FUNCTION harvest_count(low bytea, high bytea) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_start bytea := harvest_counted_group(low);
BEGIN
    IF group_start IS NULL THEN
        RETURN (SELECT count(*) FROM harvest_entries WHERE place >= low AND place < high);
    END IF;
    RETURN greatest(harvest_rank(group_start, high) - harvest_rank(group_start, low), 0);
END $$;

-- Returns the place that has this many entries of a counted group before it.
CREATE FUNCTION harvest_place_at(group_start bytea, rank bigint) RETURNS bytea LANGUAGE plpgsql STABLE AS $$
DECLARE
    span record;
BEGIN
    FOR span IN SELECT start, length FROM harvest_spans
        WHERE start >= group_start AND start < group_start || '\xff'::bytea AND rank >= 0 ORDER BY start
    LOOP
        IF rank < span.length THEN
            RETURN (SELECT place FROM harvest_entries WHERE place >= span.start ORDER BY place OFFSET rank LIMIT 1);
        END IF;
        rank := rank - span.length;
    END LOOP;
    RETURN NULL;
END $$;

-- Reads a stretch of a list at one moment. If the total is wanted, it is the number of a first row that has no place.
CREATE FUNCTION harvest_list(
    low bytea, high bytea, reversed boolean, skip bigint, take bigint, wants_total boolean, wants_documents boolean
) RETURNS TABLE (at bytea, summary text, collection text, number bigint, body text) LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_start bytea := harvest_counted_group(low);
    entries refcursor;
    entry harvest_entries;
BEGIN
    IF wants_total THEN
        number := harvest_count(low, high);
        RETURN NEXT;
    END IF;
    IF group_start IS NOT NULL AND skip > 128 THEN
        IF reversed THEN
            high := harvest_place_at(group_start, harvest_rank(group_start, high) - skip);
        ELSE
            low := harvest_place_at(group_start, harvest_rank(group_start, low) + skip);
        END IF;
        skip := 0;
    END IF;
    IF take = 0 THEN
        RETURN;
    ELSIF reversed THEN
        OPEN entries NO SCROLL FOR SELECT * FROM harvest_entries
            WHERE place >= low AND place < high ORDER BY place DESC OFFSET skip LIMIT take;
    ELSE
        OPEN entries NO SCROLL FOR SELECT * FROM harvest_entries
            WHERE place >= low AND place < high ORDER BY place OFFSET skip LIMIT take;
    END IF;
    LOOP
        FETCH entries INTO entry;
        EXIT WHEN NOT FOUND;
        at := entry.place;
        summary := entry.summary;
        collection := entry.collection;
        IF wants_documents THEN
            SELECT d.version, d.body INTO number, body FROM harvest_documents d
                WHERE d.collection = entry.collection AND d.key = entry.key;
        END IF;
        RETURN NEXT;
    END LOOP;
    CLOSE entries;
END $$;

-- Commits -------------------------------------------------------------------------------------------------------------

-- Writes a document and makes these its only entries. Without a body, it removes the document.
CREATE FUNCTION harvest_write(
    its_collection text, its_key text, new_version bigint, new_owner bigint, new_body text, new_places bytea[], summaries text[]
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    old_places bytea[];
    old_place bytea;
BEGIN
    SELECT places INTO old_places FROM harvest_documents WHERE collection = its_collection AND key = its_key;
    FOREACH old_place IN ARRAY coalesce(old_places, '{}') LOOP
        IF old_place <> ALL (new_places) THEN
            DELETE FROM harvest_entries WHERE place = old_place;
            PERFORM harvest_count_entry(old_place, -1);
        END IF;
    END LOOP;
    FOR i IN 1 .. cardinality(new_places) LOOP
        IF new_places[i] = ANY (old_places) THEN
            UPDATE harvest_entries SET summary = summaries[i], owner = new_owner
                WHERE place = new_places[i] AND (summary, owner) IS DISTINCT FROM (summaries[i], new_owner);
        ELSE
            INSERT INTO harvest_entries VALUES (new_places[i], its_collection, its_key, new_owner, summaries[i]);
            PERFORM harvest_count_entry(new_places[i], 1);
        END IF;
    END LOOP;
    IF new_body IS NULL THEN
        DELETE FROM harvest_documents WHERE collection = its_collection AND key = its_key;
    ELSIF old_places IS NULL THEN
        INSERT INTO harvest_documents VALUES (its_collection, its_key, new_version, new_owner, new_places, new_body);
    ELSE
        UPDATE harvest_documents SET version = new_version, owner = new_owner, places = new_places, body = new_body
            WHERE collection = its_collection AND key = its_key;
    END IF;
END $$;

-- Records a batch's verdicts. It fails if the server has given up on this connection, and has opened the lane anew.
CREATE FUNCTION harvest_sign(me bigint, my_lane text, my_session bigint, my_batch bigint, my_verdicts bigint[])
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE harvest_receipts SET batch = my_batch, verdicts = my_verdicts, used_at = now()
        WHERE server = me AND lane = my_lane AND session = my_session;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'this connection has been replaced' USING ERRCODE = 'connection_failure';
    END IF;
END $$;

-- Each of the two procedures commits by itself, so a server that freezes in mid-call holds no lock. A verdict is the version
-- that a transaction has got, or 0 for a conflict.

-- Replaces each document that still has the version that is expected of it.
CREATE PROCEDURE harvest_commit_solo(
    me bigint, my_session bigint, my_batch bigint,
    collections text[], keys text[], expected bigint[], bodies text[], INOUT verdicts bigint[]
) LANGUAGE plpgsql AS $$
DECLARE
    new_version bigint := nextval('harvest_numbers');
    written bigint[];
    item bigint;
BEGIN
    WITH changed AS (
        UPDATE harvest_documents d SET version = new_version, body = c.body
        FROM (SELECT unnest(collections), unnest(keys), unnest(expected), unnest(bodies), generate_series(1, cardinality(keys)))
            AS c (collection, key, version, body, item)
        WHERE d.collection = c.collection AND d.key = c.key AND d.version = c.version
        RETURNING c.item
    ) SELECT array_agg(changed.item) INTO written FROM changed;
    verdicts := array_fill(0::bigint, ARRAY[cardinality(keys)]);
    FOREACH item IN ARRAY coalesce(written, '{}') LOOP
        verdicts[item] := new_version;
    END LOOP;
    PERFORM harvest_sign(me, 'solo', my_session, my_batch, verdicts);
    COMMIT;
END $$;

-- Runs transactions one after another. Each is a 'begin' and then its steps, with the conditions first; plan.rs describes them.
-- For a server that has been dropped, it does nothing and returns no verdicts.
CREATE PROCEDURE harvest_commit_ordered(
    me bigint, my_session bigint, my_batch bigint,
    verbs text[], collections text[], keys text[], numbers bigint[], lows bytea[], highs bytea[], texts text[],
    INOUT verdicts bigint[]
) LANGUAGE plpgsql AS $$
DECLARE
    step record;
    others bigint[];
    recipients bigint[] := '{}';
    recipient bigint;
    new_places bytea[] := '{}';
    summaries text[] := '{}';
    new_version bigint;
    found_version bigint;
    holds boolean;
    item integer := 0;
BEGIN
    PERFORM harvest_lock();
    others := ARRAY(SELECT id FROM harvest_servers);
    IF me <> ALL (others) THEN
        COMMIT;
        RETURN;
    END IF;
    others := array_remove(others, me);
    verdicts := '{}';
    FOR step IN SELECT * FROM unnest(verbs, collections, keys, numbers, lows, highs, texts)
        AS s (verb, collection, key, number, low, high, text)
    LOOP
        CONTINUE WHEN NOT holds AND step.verb <> 'begin';
        CASE step.verb
        WHEN 'begin' THEN
            holds := true;
            item := item + 1;
            new_version := nextval('harvest_numbers');
            verdicts[item] := new_version;
        WHEN 'version' THEN
            -- The row is locked against the solo lanes, which don't take the world's lock.
            SELECT version INTO found_version FROM harvest_documents
                WHERE collection = step.collection AND key = step.key FOR UPDATE;
            holds := found_version IS NOT DISTINCT FROM step.number;
        WHEN 'exists' THEN
            holds := EXISTS (SELECT FROM harvest_documents WHERE collection = step.collection AND key = step.key);
        WHEN 'at_most' THEN
            holds := (SELECT harvest_count(step.low, step.high)) <= step.number;
        WHEN 'entry' THEN
            new_places := new_places || step.low;
            summaries := summaries || step.text;
        WHEN 'write' THEN
            PERFORM harvest_write(step.collection, step.key, new_version, step.number, step.text, new_places, summaries);
            new_places := '{}';
            summaries := '{}';
        WHEN 'rewrite' THEN
            UPDATE harvest_documents SET version = new_version, body = step.text
                WHERE collection = step.collection AND key = step.key;
        WHEN 'id' THEN
            IF NOT EXISTS (SELECT FROM harvest_last_ids WHERE collection = step.collection AND id >= step.number) THEN
                INSERT INTO harvest_last_ids AS last VALUES (step.collection, step.number)
                    ON CONFLICT (collection) DO UPDATE SET id = greatest(last.id, excluded.id);
            END IF;
        WHEN 'to_all' THEN
            recipients := others;
        WHEN 'to_listeners' THEN
            FOREACH recipient IN ARRAY others LOOP
                IF recipient <> ALL (recipients) AND EXISTS (
                    SELECT FROM harvest_entries WHERE place >= step.low AND place < step.high AND owner = recipient
                ) THEN
                    recipients := recipients || recipient;
                END IF;
            END LOOP;
        WHEN 'to_self' THEN
            recipients := recipients || me;
        WHEN 'message', 'lasting', 'mirror' THEN
            IF step.verb = 'lasting' AND recipients = '{}' THEN
                recipients := ARRAY[me];
            END IF;
            FOREACH recipient IN ARRAY recipients LOOP
                INSERT INTO harvest_messages (server, subject, version, collection, key, body)
                    VALUES (recipient, step.verb, new_version, step.collection, step.key, step.text);
                PERFORM harvest_wake(recipient) WHERE recipient <> me;
            END LOOP;
            recipients := '{}';
        END CASE;
        IF NOT holds THEN
            verdicts[item] := 0;
        END IF;
    END LOOP;
    PERFORM harvest_sign(me, 'ordered', my_session, my_batch, verdicts);
    COMMIT;
END $$;

-- Servers -------------------------------------------------------------------------------------------------------------

-- Removes a server with its transient documents, and tells the others. Its lasting messages go to the heir, if there is one.
CREATE FUNCTION harvest_drop_server(gone bigint, heir bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM harvest_lock();
    DELETE FROM harvest_servers WHERE id = gone;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    PERFORM harvest_write(collection, key, 0, NULL, NULL, '{}', '{}') FROM harvest_documents WHERE owner = gone;
    INSERT INTO harvest_messages (server, subject, key, body)
        SELECT heir, subject, key, body FROM harvest_messages
        WHERE server = gone AND subject = 'lasting' AND heir IS NOT NULL ORDER BY id;
    DELETE FROM harvest_messages WHERE server = gone;
    INSERT INTO harvest_messages (server, subject) SELECT id, 'gap' FROM harvest_servers;
    PERFORM harvest_wake(id) FROM harvest_servers;
END $$;

-- Says that a server is alive, and forgets the messages that it has read. It drops the servers that have been silent for
-- longer than its patience, and none if that is null. It returns whether the server is still a member.
CREATE FUNCTION harvest_heartbeat(me bigint, last_read bigint, patience interval) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM harvest_servers WHERE seen_at < clock_timestamp() - patience) THEN
        PERFORM harvest_lock();
    ELSE
        patience := NULL;
    END IF;
    UPDATE harvest_servers SET seen_at = clock_timestamp() WHERE id = me;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    DELETE FROM harvest_messages WHERE server = me AND id <= last_read;
    PERFORM harvest_drop_server(id, me) FROM harvest_servers WHERE seen_at < clock_timestamp() - patience;
    RETURN true;
END $$;

-- Makes a server a member, for the first time or after it was dropped.
CREATE FUNCTION harvest_join(me bigint, about_me text) RETURNS void LANGUAGE sql AS $$
    SELECT harvest_lock();
    INSERT INTO harvest_servers VALUES (me, concat_ws(', ', host(inet_client_addr()), about_me), clock_timestamp()) ON CONFLICT DO NOTHING;
$$;

-- Removes all that is left of a server that has surely stopped.
CREATE FUNCTION harvest_leave(gone bigint, last_read bigint) RETURNS void LANGUAGE sql AS $$
    SELECT harvest_lock();
    DELETE FROM harvest_messages WHERE server = gone AND id <= last_read;
    SELECT harvest_drop_server(gone, (SELECT id FROM harvest_servers WHERE id <> gone ORDER BY seen_at DESC LIMIT 1));
    DELETE FROM harvest_receipts WHERE server = gone;
$$;
