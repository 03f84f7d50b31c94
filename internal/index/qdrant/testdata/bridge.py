"""Serves Qdrant's own Python engine (qdrant-client's local mode) over gRPC, for the contract suite.

    python bridge.py go test ./internal/index/... ./services/search

runs the command with TROUPE_TEST_QDRANT_URL set. Requests are converted by qdrant-client's own
code. The engine ignores payload indexes, so the bridge refuses filters on fields that have none,
as strict mode does.
"""

import os
import subprocess
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from qdrant_client import QdrantClient, models
from qdrant_client import grpc as api
from qdrant_client.conversions.conversion import GrpcToRest, RestToGrpc

engine = QdrantClient(":memory:")
indexed: dict[str, set[str]] = defaultdict(set)
DONE = api.PointsOperationResponse(result=api.UpdateResult(status=api.UpdateStatus.Completed))


def fields(conditions: Any, prefix: str = "") -> Iterator[str]:
    """Yields the payload fields that a gRPC filter reads."""
    for condition in [*conditions.must, *conditions.should, *conditions.must_not]:
        if condition.HasField("field"):
            yield prefix + condition.field.key
        elif condition.HasField("nested"):
            yield from fields(condition.nested.filter, f"{prefix}{condition.nested.key}[].")


def drop_empty_should(value: Any) -> None:
    """gRPC cannot tell an empty list from none, and the engine takes an empty `should` as false."""
    if isinstance(value, models.Filter) and not value.should:
        value.should = None
    if isinstance(value, list):
        for item in value:
            drop_empty_should(item)
    elif hasattr(value, "model_fields_set"):
        drop_empty_should(list(vars(value).values()))


class Collections(api.CollectionsServicer):
    def List(self, request: Any, context: Any) -> Any:
        return api.ListCollectionsResponse(collections=[api.CollectionDescription(name=c.name) for c in engine.get_collections().collections])

    def CollectionExists(self, request: Any, context: Any) -> Any:
        return api.CollectionExistsResponse(result=api.CollectionExists(exists=engine.collection_exists(request.collection_name)))

    def Create(self, request: Any, context: Any) -> Any:
        dense = GrpcToRest.convert_vectors_config(request.vectors_config)
        sparse = GrpcToRest.convert_sparse_vector_config(request.sparse_vectors_config)
        return api.CollectionOperationResponse(result=engine.create_collection(request.collection_name, dense, sparse))

    def Delete(self, request: Any, context: Any) -> Any:
        indexed.pop(request.collection_name, None)
        return api.CollectionOperationResponse(result=engine.delete_collection(request.collection_name))

    def ListAliases(self, request: Any, context: Any) -> Any:
        return api.ListAliasesResponse(aliases=[api.AliasDescription(**alias.model_dump()) for alias in engine.get_aliases().aliases])

    def UpdateAliases(self, request: Any, context: Any) -> Any:
        changes = [GrpcToRest.convert_alias_operations(action) for action in request.actions]
        return api.CollectionOperationResponse(result=engine.update_collection_aliases(changes))


class Points(api.PointsServicer):
    def CreateFieldIndex(self, request: Any, context: Any) -> Any:
        indexed[request.collection_name].add(request.field_name)
        return DONE

    def Count(self, request: Any, context: Any) -> Any:
        return api.CountResponse(result=api.CountResult(count=engine.count(request.collection_name).count))

    def Upsert(self, request: Any, context: Any) -> Any:
        engine.upsert(request.collection_name, [GrpcToRest.convert_point_struct(point) for point in request.points])
        return DONE

    def Get(self, request: Any, context: Any) -> Any:
        ids = [GrpcToRest.convert_point_id(id) for id in request.ids]
        points = engine.retrieve(request.collection_name, ids, with_vectors=GrpcToRest.convert_with_vectors_selector(request.with_vectors))
        return api.GetResponse(result=[RestToGrpc.convert_record(point) for point in points])

    def Query(self, request: Any, context: Any) -> Any:
        for part in [request, *request.prefetch]:
            if missing := set(fields(part.filter)) - indexed[request.collection_name]:
                context.abort(grpc.StatusCode.INVALID_ARGUMENT, f"no index for {missing}")
        query: models.QueryRequest = GrpcToRest.convert_query_points(request)
        drop_empty_should(query)
        (answer,) = engine.query_batch_points(request.collection_name, [query])
        return api.QueryResponse(result=[RestToGrpc.convert_scored_point(point) for point in answer.points])


def main() -> int:
    warnings.simplefilter("ignore")
    server = grpc.server(ThreadPoolExecutor(max_workers=1))  # the engine is not safe for threads
    api.add_CollectionsServicer_to_server(Collections(), server)  # type: ignore[no-untyped-call]
    api.add_PointsServicer_to_server(Points(), server)  # type: ignore[no-untyped-call]
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        return subprocess.call(sys.argv[1:], env={**os.environ, "TROUPE_TEST_QDRANT_URL": f"http://127.0.0.1:{port}"})
    finally:
        server.stop(None)


if __name__ == "__main__":
    sys.exit(main())
