"""From speechocean762 as it is published to one table and one folder of clips."""

import json
import tarfile
from pathlib import Path, PurePosixPath

from spacy_chant.errors import ChantError
from spacy_chant.files import write_whole


def unpack_learners(archive: Path, folder: Path) -> None:
    if not archive.is_file():
        raise ChantError(f"{archive} is missing. To get it, run `spacy project assets --extra`.")
    ages: dict[str, str] = {}
    scores, speakers = {}, {}
    with tarfile.open(archive) as members:
        for member in members:
            path, file = PurePosixPath(member.name), members.extractfile(member)
            if file and path.name == "spk2age":
                ages |= dict(line.split() for line in file.read().decode().splitlines())
            elif file and path.name == "scores-detail.json":
                scores = json.load(file)
            elif file and path.suffix.lower() == ".wav":
                speakers[path.stem] = path.parent.name.removeprefix("SPEAKER")
                write_whole(folder / "learners" / f"{path.stem}.wav", file.read(), make_folders=True)
    rows = [["clip", "speaker", "age", "text", "fluency", "prosody"]]
    for clip, given in sorted(scores.items()):
        marks = (",".join(map(str, given[name])) for name in ("fluency", "prosodic"))
        rows.append([f"{clip}.wav", speakers[clip], ages[speakers[clip]], given["text"], *marks])
    write_whole(folder / "learners.tsv", "".join("\t".join(row) + "\n" for row in rows).encode())
