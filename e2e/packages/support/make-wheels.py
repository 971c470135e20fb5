"""Packs each distribution that this Python has installed as a wheel, into the folder that is named."""
import importlib.metadata, pathlib, re, sys, zipfile

folder = pathlib.Path(sys.argv[1])
for dist in importlib.metadata.distributions():
    if not dist.read_text("WHEEL"):
        continue
    name = re.sub(r"[-_.]+", "_", dist.metadata["Name"]).lower()
    files = [file for file in dist.files or [] if file.parts[0] != ".." and file.suffix != ".pyc"]
    with zipfile.ZipFile(folder / f"{name}-{dist.version}-py3-none-any.whl", "w", strict_timestamps=False) as wheel:
        kept = [file for file in files if file.locate().is_file() and file.name not in ("RECORD", "direct_url.json")]
        for file in kept:
            wheel.write(file.locate(), str(file))
        record = next(f"{file.parent}/RECORD" for file in files if file.name == "METADATA" and len(file.parts) == 2)
        wheel.writestr(record, "".join(f"{path},,\n" for path in [*kept, record]))
