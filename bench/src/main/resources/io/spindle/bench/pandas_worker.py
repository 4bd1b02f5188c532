"""Answers PandasRunner: a line of JSON on standard output for each line on standard input."""

import json
import os
import sys
import time
import traceback

# Whatever a script prints must not pass for a reply.
replies, sys.stdout = sys.stdout, sys.stderr


def reply(**fields):
    print(json.dumps(fields), file=replies, flush=True)


try:
    import pandas as pd
    import numpy as np
    import pyarrow as pa
    from pyarrow import csv
except ImportError as missing:
    reply(error=str(missing).strip().splitlines()[0])
    sys.exit()

TYPES = {
    "INTEGER": pa.int32(),
    "DECIMAL(15,2)": pa.float64(),
    "DATE": pa.timestamp("s"),
    "TIMESTAMP": pa.timestamp("s"),
    "VARCHAR": pa.string(),
}


def load(name, script, folder, sql_types):
    def read(table, *columns, categories=()):
        types = {column.upper(): TYPES[sql_type] for column, sql_type in sql_types.items()}
        types.update({column: pa.dictionary(pa.int32(), pa.string()) for column in categories})
        frame = csv.read_csv(
            os.path.join(folder, table + ".tbl"),
            parse_options=csv.ParseOptions(delimiter="|"),
            convert_options=csv.ConvertOptions(column_types=types, include_columns=columns),
        ).to_pandas(split_blocks=True, self_destruct=True)
        for column in categories:
            frame[column] = frame[column].cat.reorder_categories(sorted(frame[column].cat.categories), ordered=True)
        return frame

    names = {"np": np, "pd": pd, "read": read}
    exec(compile(script, name + ".py", "exec"), names)
    return names


def plain(value):
    if isinstance(value, pd.DataFrame):
        return plain(list(value.itertuples(index=False)))
    if isinstance(value, (list, tuple)):
        return [plain(member) for member in value]
    if pd.isna(value):
        return None
    if isinstance(value, pd.Timestamp):
        return value.isoformat().removesuffix("T00:00:00")
    return value.item() if isinstance(value, np.generic) else value


def run(names):
    start = time.perf_counter()
    result = names["timed"]()
    millis = (time.perf_counter() - start) * 1000
    reply(millis=millis, answer=plain(names["answer"](result) if "answer" in names else result))


reply(pid=os.getpid(), versions=f"pandas {pd.__version__} with pyarrow {pa.__version__}")
for line in sys.stdin:
    request = json.loads(line)
    try:
        if request:
            loaded = load(**request)
            reply()
        else:
            run(loaded)
    except Exception:
        reply(error=traceback.format_exc())
