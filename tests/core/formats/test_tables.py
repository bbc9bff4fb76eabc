import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from m3 import InputError, Post
from m3.formats import read_posts

HEADER = ["id", "author", "text"]
ROWS = [
    ["1840541045328908393", "sample_cafe", "Café crème, please; thanks"],
    ["1840541045328908394", "sample_tea", 'She said "tea"\nand left'],
    ["007", "sample_tea", "Rain again"],
]
POSTS = [Post(post_id, text, author) for post_id, author, text in ROWS]


def delimited(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return output.getvalue()


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.fixture
def read(tmp_path):
    def read(content, name="posts.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_posts(path, **options)

    return read


CLEAN = delimited([HEADER, *ROWS])
AS_SAVED = {
    "clean": CLEAN,
    "semicolons": delimited([HEADER, *ROWS], delimiter=";"),
    "tabs": delimited([HEADER, *ROWS], delimiter="\t"),
    "all quoted": delimited([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Unicode text": CLEAN.encode("utf-16"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "separator hint": "sep=;\n" + delimited([HEADER, *ROWS], delimiter=";"),
    "title": "Tweets\nDescription,My export\n\n" + CLEAN,
    "empty rows": delimited([[], HEADER, ROWS[0], ["", "", ""], *ROWS[1:], []]),
    "letter case": delimited([["ID", " Author ", "Tweet Text"], *ROWS]),
    "header again": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "joined files": delimited([HEADER, ROWS[0]]) + "\ufeff" + delimited([HEADER, *ROWS[1:]]),
    "total": CLEAN + "Total,,3\n",
    "total under the text": CLEAN + ",,Total\n",
    "Markdown fence": f"```csv\n{CLEAN}```\n",
    "unnamed index": delimited([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
}


@pytest.mark.parametrize("name", ["posts.csv", "posts.txt"])
@pytest.mark.parametrize("saved", AS_SAVED)
def test_tables_as_people_save_them_give_the_clean_result(read, saved, name):
    assert read(AS_SAVED[saved], name).posts == POSTS


@pytest.mark.parametrize(
    "content",
    [
        "```\nTea is good\nRain is wet\n```",
        "\n```csv\nAntwort\nTea is good\nRain is wet\n```\n\n",
        "| id | text |\n|---:|:-----|\n| 1 | Tea is good |\n| 2 | Rain is wet |\n",
        "sep=;\nNummer;Antwort\n1;Tea is good\n2;Rain is wet\n",
        "\ntext\nTea is good\nRain is wet\n",
        "\x1b[1;32mTea\x1b[0m is good\nRain is wet\0\0\n",
    ],
)
def test_what_a_paste_or_a_tool_leaves_is_no_part_of_a_post(read, content):
    assert read(content, "pasted").posts == [Post("1", "Tea is good"), Post("2", "Rain is wet")]


def test_posts_that_hold_code_keep_their_fences(read):
    lines = ["```", "ls", "```", "or", "```", "dir", "```"]
    assert [post.text for post in read("\n".join(lines), "posts.txt").posts] == lines


@pytest.mark.parametrize(("content", "name"), [("", "a.txt"), ("[]", "a.json"), ("text", "a.csv")])
def test_a_file_without_posts_is_named(read, content, name):
    (note,) = read(content, name).notes
    assert note.startswith("There are no posts in") and note.endswith(f"{name}.")


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_comma_before_a_space_divides_no_plain_text(read, space):
    lines = [f"Comment,{space}like", f"Tea,{space}please"]
    assert [post.text for post in read("\n".join(lines), "posts.txt").posts] == lines


def test_a_doubtful_table_in_plain_text_is_reported(read):
    assert "read as a table" in read("Comment,like\nTea,please\n", "posts.txt").notes[0]


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    path = workbook(tmp_path / "posts.xlsx", Old=[HEADER, [1, "", "Stale"]], New=[HEADER, *ROWS])
    book = load_workbook(path)
    book.active, book["Old"].sheet_state = 1, "hidden"
    book.save(path)
    assert read_posts(path).posts == POSTS
    assert read_posts(path, sheet="Old").posts == [Post("1", "Stale")]


def test_a_workbook_with_a_cover_and_a_title_gives_the_clean_result(tmp_path):
    cover, posts = [["Description"], ["An export"]], [["Posts"], [], HEADER, *ROWS]
    reading = read_posts(workbook(tmp_path / "posts.xlsx", About=cover, March=posts))
    assert reading.posts == POSTS
    assert reading.skipped == {"above the header": 1}
    assert "'March' is read, not 'About'" in reading.notes[0]


def test_a_sheet_can_be_named(tmp_path):
    second = [["id", "date", "text"], [7.0, datetime(2024, 3, 1, 9), "Second"]]
    path = workbook(tmp_path / "posts.xlsx", One=[HEADER, *ROWS], Two=second)
    (record,) = read_posts(path, sheet="two").records
    assert (record.id, record.created_at, record.text) == ("7", "2024-03-01T09:00:00", "Second")
    with pytest.raises(InputError, match="The sheets are 'One', 'Two'"):
        read_posts(path, sheet="Three")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("kind,words\npost,Hello\npost,Again\n", "'kind', 'words'. Name one with --text-column"),
        ("id,text\n1,Fine\n2,Tea, then cake\n", "row 3 has 3 cells"),
        ('id,text\n1,"Never closed\n2,Swallowed\n', "row 2 has a quote"),
        ("id,text\n1,\n2,\n", "no text to organise"),
        (CLEAN.encode("cp1252"), "--encoding cp1252"),
        (b"\xd0\xcf\x11\xe0 a locked workbook", "has a password"),
        ("a,b\nTea is good,Rain is wet\nCake is sweet,Sun is warm\n", "no one column"),
        ("id,description,comments\n1,,4\n2,,7\n", "no text to organise"),
        ("thread_id,ip,from,to,body\n1,,sample_a,sample_b,Secret\n", "direct messages"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=r"posts\.csv") as refusal:
        read(content)
    assert cause in str(refusal.value)


def test_the_encoding_and_the_text_column_can_be_named(read):
    content = "Réponse;text\nCafé;other\n".encode("cp1252")
    assert read(content, encoding="cp1252", text_column="réponse").posts == [Post("1", "Café")]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('text\nTea, then cake\n"Quoted" he said\n', "posts.csv"),
        ('id\ttext\n1\tTea, then cake\n2\t"Quoted" he said\n', "posts.tsv"),
        ('Tea, then cake\r\n\r\n"Quoted" he said', "posts.txt"),
    ],
)
def test_files_without_quoting_keep_their_commas_and_quotes(read, content, name):
    assert read(content, name).posts == [Post("1", "Tea, then cake"), Post("2", '"Quoted" he said')]


@pytest.mark.parametrize("first", ["[BREAKING] Rain", "{sigh} Rain", "Hello, user, it rains"])
def test_plain_lines_are_not_taken_for_json_or_a_header(read, first):
    assert [post.text for post in read(f"{first}\nSun\n", "posts").posts] == [first, "Sun"]


def test_rows_without_text_are_counted_and_keep_their_number(read):
    reading = read("text,Label\nTea,drink\nNA,none\nRain,weather\n")
    assert reading.posts == [Post("1", "Tea"), Post("3", "Rain")]
    assert reading.describe_skipped() == "Skipped 1 item with no text."
    assert reading.column("label") == ["drink", "weather"]


def test_a_text_broken_over_two_rows_is_reported(read):
    assert "first row 2" in read("text,id\nBroken\nline,1\n").notes[0]


def test_a_choice_between_text_columns_is_reported(read):
    assert "from 'body', not 'comment'" in read("comment,body\nA,B\n").notes[0]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("content,caption\nphoto,A pot of tea at dawn\nphoto,Rain on the roof again\n", None),
        ("tweet,words\nhttps://x.example/1,A pot of tea at dawn\n,Rain on the roof again\n", None),
        ("1,sample_a,A pot of tea at dawn\n2,sample_b,Rain on the roof again\n", None),
        (
            "Survey\n\nWann;Antwort\n1.3.24;A pot of tea at dawn\n2.3.24;Rain on the roof again",
            None,
        ),
        ("Antwort\nA pot of tea at dawn\nRain on the roof again\n", None),
        (
            "番号,本文\n1,朝にお茶を飲みました\n2,また雨が降っています\n",
            ["朝にお茶を飲みました", "また雨が降っています"],
        ),
        ("text,description\nTea,Writes about all sorts of things\n,Has a long bio\n", ["Tea"]),
        ("title,text\nTea,Green\nRain,Rain again\nSun,\n", ["Tea\nGreen", "Rain again", "Sun"]),
        ("title,text\nA video,Tea\nA video,Rain\nA video,Sun\n", ["Tea", "Rain", "Sun"]),
        ("text\nprint('\\n') in C:\\new\n", ["print('\\n') in C:\\new"]),
    ],
)
def test_the_text_is_found_by_what_columns_hold(read, content, texts):
    expected = texts or ["A pot of tea at dawn", "Rain on the roof again"]
    assert [post.text for post in read(content).posts] == expected


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Best race\n2,Tea\n3,It is 13"\n',
        'id,text\n1,"Best race\n2,It is 13"\n',
        'text,id\n"Best race,1\nIt is 13",2\n',
        'id;text;remark\n1;"Best race\n2\tIt is 13";Once a TSV\n',
        '"id"\t"text"\n"1"\t"Best race\n2\tIt is 13"\n',
    ],
)
def test_a_quote_that_swallows_rows_is_reported(read, content):
    assert "Row 2 has a quote" in read(content).notes[0]


def test_a_text_of_several_lines_is_not_taken_for_rows(read):
    assert read('id,text\n1,"Tea, they say\nfor 1,000 people"\n').notes == []


def test_one_edited_cell_does_not_undo_escaped_line_breaks(read):
    content = 'text\nTea\\n\\nGreen\nRain\\nWet\n"Typed\nby hand"\n'
    texts = [post.text for post in read(content).posts]
    assert texts == ["Tea\n\nGreen", "Rain\nWet", "Typed\nby hand"]


def test_links_and_replies_have_columns(read):
    content = (
        'id,text,urls,in_reply_to_id\n2,Tea,"[""https://a.example/1"", ""https://b.example""]",1.0'
    )
    links = ("https://a.example/1", "https://b.example")
    assert read(content).posts == [Post("2", "Tea", links=links, reply_to="1")]


def test_ids_give_dates_only_to_posts_of_x(read):
    row = "id,text\n1154140042861981697,Tea "
    assert read(row + "https://t.co/a").records[0].created_at == "2019-07-24T21:23:23+00:00"
    assert read(row).records[0].created_at == ""


def test_a_workbook_keeps_line_breaks_and_passes_over_empty_sheets(tmp_path):
    path = workbook(tmp_path / "posts.xlsx", Empty=[], Posts=[["text"], ["One_x000D_\ntwo"]])
    reading = read_posts(path)
    assert (reading.posts, reading.notes) == ([Post("1", "One\r\ntwo")], [])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Fish &amp; chips &#128512;", "Fish & chips 😀"),
        ("<p>One<br>two</p><p>#<span>three</span></p>", "One\ntwo\n\n#three"),
        ("Use Vec<T> if a <b<br>or <b>else</b>", "Use Vec<T> if a <b\nor else"),
        ("<b>Tea</b>", "Tea"),
        ("Is <b>this</b> valid?", "Is <b>this</b> valid?"),
        ("Centre a <div> when x < 3", "Centre a <div> when x < 3"),
        ("https://example.com/?a=1&copy=2", "https://example.com/?a=1&copy=2"),
    ],
)
def test_html_becomes_text_but_talk_of_html_stays(read, written, text):
    assert read(delimited([["text"], [written]])).posts[0].text == text


@given(st.lists(st.sampled_from(["", "1", "2", "3", "1#2", "a"]), min_size=1))
def test_every_row_gets_an_id_of_its_own(ids):
    content = json.dumps([{"id": post_id, "text": "Tea"} for post_id in ids]).encode()
    given_ids = [post.id for post in read_posts(io.BytesIO(content)).posts]
    assert len(set(given_ids)) == len(ids)
    assert set(ids) - {""} <= set(given_ids)


@given(st.binary() | st.text('text,;"\n\t{}[]:1 ').map(str.encode))
def test_any_bytes_give_posts_or_a_message(content):
    try:
        assert all(post.id for post in read_posts(io.BytesIO(content)).posts)
    except InputError as error:
        assert str(error).startswith("the input: ")
