"""Read whatever ARFF WEKA reads, with the same values."""

from collections import Counter
from itertools import chain

from wekatwin.data.arff.header import HeaderReader
from wekatwin.data.arff.rows import RowReader
from wekatwin.data.arff.tokens import plain_lines
from wekatwin.data.columns import Column, Columns
from wekatwin.data.dataset import Dataset, read_from, select
from wekatwin.data.schema import Schema
from wekatwin.data.text_files import File, UnreadableError, name_of, path_of, read_chunks
from wekatwin.errors import ArffError


def read_arff(
    source: File,
    *,
    target: Column | None = None,
    encoding: str = "utf-8",
    ignore: Columns = (),
    nominal: Columns = (),
    numeric: Columns = (),
) -> Dataset:
    r"""Read an ARFF file.

    Parameters
    ----------
    source
        A path (unpacked if it ends in ``.gz``), or a file open in text or binary mode.
    target
        The class column: a name, or a position in the file counted from 0 (from the end if
        negative). By default the last column that is not ignored. False for a file without a
        class, such as one of new rows.
    encoding
        How the bytes are decoded. It is never guessed.
    ignore
        Columns to leave out, by name or position.
    nominal
        Numeric or string columns to make nominal, by name or position.
    numeric
        Nominal or string columns to make numeric. Their labels must be numbers.

    Raises
    ------
    ArffError
        If the file is malformed. The message gives the file, the line and the cause.

    Examples
    --------
    >>> import io
    >>> text = "@relation kiln\n@attribute heat real\n@attribute ok {no,yes}\n@data\n980,yes"
    >>> read_arff(io.StringIO(text)).values
    array([[980.,   1.]])
    """
    name = name_of(source)
    try:
        lines = plain_lines(read_chunks(source, encoding))
        relation, attributes, data_line = HeaderReader(lines).read()
        reader = RowReader(attributes, Counter())
        rows = reader.read(chain([data_line], lines) if data_line[1] else lines)
    except ArffError as error:
        raise ArffError(f"{name}, line {error.line}: {error}", error.line) from None
    except UnreadableError as error:
        raise ArffError(f"{name}: {error}") from None
    except MemoryError:
        raise ArffError(f"{name}: the data does not fit in memory, at 8 bytes a cell") from None
    data = Dataset(*rows, Schema(reader.finish(), len(attributes) - 1), relation)
    if path := path_of(source):
        data = read_from(data, path, encoding)
    return select(data, target, ignore, nominal, numeric)
