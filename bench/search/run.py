"""Measures product search through the real binary, beside SQLite FTS5 in the same run.

Prints nDCG@10, latency, start-up time and peak memory. The server inherits the environment, so
TROUPE_EMBEDDING_MODEL and QDRANT_URL apply. See docs/search.md.
"""

import argparse
import csv
import http.client
import json
import math
import os
import random
import re
import secrets
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import generate
import slips

Search = Callable[[str], list[str]]


@dataclass
class Dataset:
    products: list[tuple[str, str, str]]  # id, title, description
    queries: dict[str, str]
    labels: dict[str, dict[str, float]]


def rows(path: Path, tabs: bool = False) -> list[list[str]]:
    """Reads a CSV or TSV file, without its header."""
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t" if tabs or path.suffix == ".tsv" else ","))[1:]


def crowdflower(folder: Path, half: str, descriptions: bool) -> Dataset:
    """Reads CrowdFlower's train.csv. Ratings run from 1 to 4, and every other search is in each half."""
    products: dict[str, tuple[str, str, str]] = {}
    labels: dict[str, dict[str, float]] = defaultdict(dict)
    for id, query, title, description, rating, _ in rows(folder / "train.csv"):
        product = products.setdefault(title, (id, title, description if descriptions else ""))
        labels[query][product[0]] = float(rating) - 1
    return Dataset(list(products.values()), {text: text for text in sorted(labels)[half == "test" :: 2]}, labels)


def wands(folder: Path, half: str, descriptions: bool) -> Dataset:
    """Reads Wayfair's WANDS. An exact match gains 2 and a partial one 1, and every other search is in each half."""
    labels: dict[str, dict[str, float]] = defaultdict(dict)
    for _, query, product, label in rows(folder / "label.csv", tabs=True):
        labels[query][product] = ["Irrelevant", "Partial", "Exact"].index(label)
    products = [(row[0], row[1], row[4] if descriptions else "") for row in rows(folder / "product.csv", tabs=True)]
    return Dataset(products, {row[0]: row[1] for row in rows(folder / "query.csv", tabs=True)[half == "test" :: 2]}, labels)


def dataset(args: argparse.Namespace) -> Dataset:
    if args.crowdflower:
        data = crowdflower(args.crowdflower, args.half, args.descriptions)
    elif args.wands:
        data = wands(args.wands, args.half, args.descriptions)
    elif args.titles:
        data = Dataset([(row[0], row[1], "".join(row[2:3])) for row in rows(args.titles)], {}, {})
    else:
        items = generate.items(args.products, args.description_words)
        data = Dataset([(i.id, i.title, i.description) for i in items], *generate.searches(items, args.searches))
    if args.queries:
        data.queries, data.labels = {row[0]: row[1] for row in rows(args.queries)}, defaultdict(dict)
    if args.labels:
        for query, product, grade, *_ in rows(args.labels):
            data.labels[query][product] = float(grade)
    if args.slips:
        rng = random.Random(3)
        data.queries = {id: slips.retype(rng, text, rate=1) for id, text in data.queries.items()}
    return data


def fts5(data: Dataset) -> Search:
    """Porter stemmer, words joined by OR, BM25."""
    db = sqlite3.connect(":memory:")
    db.execute("create virtual table products using fts5(id unindexed, title, description, tokenize='porter unicode61')")
    db.executemany("insert into products values (?, ?, ?)", data.products)

    def search(text: str) -> list[str]:
        match = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", text)) or '""'
        return [row[0] for row in db.execute("select id from products where products match ? order by bm25(products) limit 10", (match,))]

    return search


@contextmanager
def troupe(binary: str, data: Dataset, folder: Path) -> Iterator[Search]:
    """Serves the products, and yields once they can be searched in every way that is set."""
    with (folder / "catalog.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "title", "description", "price"), *((*product, "10.00") for product in data.products)])
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    token, log, connection = secrets.token_hex(24), folder / "log", http.client.HTTPConnection(address, timeout=60)

    def get(path: str) -> tuple[int, bytes]:
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        return response.status, response.read()

    def is_ready() -> bool:
        with suppress(ConnectionError):
            return get("/readyz")[0] == 200
        connection.close()
        return False

    def wait(until: Callable[[], bool], what: str) -> None:
        while not until():
            if server.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.05)
        print(f"{what} after {time.perf_counter() - started:.1f} s", flush=True)

    def search(text: str) -> list[str]:
        status, body = get("/v1/products?" + urlencode({"q": text, "limit": 10}))
        if status != 200:
            sys.exit(f"{text!r}: {status} {body!r}")
        return [product["id"] for product in json.loads(body)["products"]]

    command = [binary, "serve", "--catalog", str(folder / "catalog.csv"), "--listen", address, "--data", str(folder / "data")]
    started = time.perf_counter()
    with log.open("w") as output, subprocess.Popen(command, env={**os.environ, "TROUPE_ADMIN_TOKEN": token}, stdout=output, stderr=output) as server:
        try:
            wait(is_ready, "ready")
            if os.environ.get("TROUPE_EMBEDDING_MODEL") or os.environ.get("QDRANT_URL"):
                wait(lambda: "the search store is loaded" in log.read_text(), "store loaded")
                connection.close()
            yield search
            with suppress(FileNotFoundError):  # Linux only
                print("peak memory", re.findall(r"VmHWM:\s*(.*)", Path(f"/proc/{server.pid}/status").read_text())[0])
        finally:
            server.terminate()


def ndcg(found: list[str], grades: dict[str, float]) -> float:
    """A grade is its gain, and a product without one gains nothing."""

    def gain(values: list[float]) -> float:
        return sum(value / math.log2(rank + 2) for rank, value in enumerate(values[:10]))

    return gain([grades.get(id, 0) for id in found]) / (gain(sorted(grades.values(), reverse=True)) or 1)


def measure(name: str, search: Search, data: Dataset) -> tuple[float, float]:
    """Prints one engine's figures, and returns its nDCG@10 and p95."""
    times, scores = [], []
    for id, text in data.queries.items():
        started = time.perf_counter()
        found = search(text)
        times.append((time.perf_counter() - started) * 1000)
        if id in data.labels:
            scores.append(ndcg(found, data.labels[id]))
    times.sort()
    relevance, p95 = sum(scores) / len(scores) if scores else math.nan, times[len(times) * 95 // 100]
    print(f"{name:7} nDCG@10 {relevance:.3f}  p50 {times[len(times) // 2]:.2f} ms  p95 {p95:.2f} ms", flush=True)
    return relevance, p95


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", help="default: built from this checkout")
    parser.add_argument("--products", type=int, default=50_000, help="how many to generate")
    parser.add_argument("--description-words", type=int, default=0)
    parser.add_argument("--searches", type=int, default=500, help="how many to generate")
    parser.add_argument("--titles", type=Path, help="CSV or TSV with a header: id, title[, description]")
    parser.add_argument("--queries", type=Path, help="id, text")
    parser.add_argument("--labels", type=Path, help="query id, product id, gain")
    parser.add_argument("--crowdflower", type=Path, help="a folder with train.csv of CrowdFlower's Search Results Relevance")
    parser.add_argument("--wands", type=Path, help="the dataset folder of Wayfair's WANDS")
    parser.add_argument("--half", choices=["tune", "test"], default="test", help="which of its searches to run")
    parser.add_argument("--descriptions", action="store_true", help="index its descriptions too")
    parser.add_argument("--slips", action="store_true", help="retype every search with slips")
    args = parser.parse_args()
    if (args.titles or args.labels) and not args.queries:
        parser.error("--titles and --labels need --queries")
    data = dataset(args)
    print(f"{len(data.products)} products, {len(data.queries)} searches", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        binary = args.binary or f"{folder}/troupe"
        if not args.binary:
            subprocess.run(["go", "build", "-o", binary, "./cmd/troupe"], cwd=Path(__file__).parents[2], check=True)
        with troupe(binary, data, Path(folder)) as search:
            ours = measure("Troupe", search, data)
    theirs = measure("FTS5", fts5(data), data)
    print(f"ratio   nDCG@10 {ours[0] / (theirs[0] or math.nan):.3f}  p95 {ours[1] / theirs[1]:.3f}")


if __name__ == "__main__":
    main()
