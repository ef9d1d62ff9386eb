"""OpenAI's Files and Batch APIs.

The objects' fields, states and paging follow the `openai` package (types/batch.py,
types/file_object.py, resources/batches.py). A faulty input file is accepted, and its batch fails
later. Successes go to the output file and all else to the error file; either may be absent.

Recalled and not confirmed: the wording and codes of every error here, the layout of the result
lines, and the 409 for cancelling a batch that has ended.
"""

import json
import time
from email import message_from_bytes, policy

from tests.support.providers.base import new_id
from tests.support.providers.batches import DAY, Batching, Item, download, json_lines, raw_values
from tests.support.server import Response

ENDPOINTS = ("/v1/chat/completions", "/v1/responses")
QUEUE_IS_FULL = {
    "code": "token_limit_exceeded",
    "message": "Enqueued token limit reached for this model in your organization. Limit: 90,000 "
    "enqueued tokens. Please try again once some in_progress batches have been completed.",
    "param": None,
    "line": None,
}
UNFINISHED = {
    "expired": "This request could not be executed before the completion window expired.",
    "cancelled": "This request was not executed because the batch was cancelled.",
}


def form_parts(request):
    head = f"content-type: {request.headers['content-type']}\r\n\r\n".encode()
    form = message_from_bytes(head + request.raw, policy=policy.HTTP)
    return {
        part.get_param("name", header="content-disposition"): part for part in form.iter_parts()
    }


def line_problem(line, endpoint, earlier):
    """The code, parameter and message of what is wrong with a line of an input file, or None."""
    try:
        row = json.loads(line)
    except ValueError:
        return "invalid_json_line", None, "This line is not parseable as valid JSON."
    for name in ("custom_id", "method", "url", "body"):
        if name not in row:
            return "missing_required_parameter", name, f"Missing required parameter: '{name}'."
    if not isinstance(row["custom_id"], str):
        return "invalid_type", "custom_id", "Invalid type for 'custom_id': expected a string."
    if row["method"] != "POST":
        return "invalid_value", "method", "Invalid value for 'method'. Supported values: 'POST'."
    if row["url"] != endpoint:
        message = "The URL provided for this request does not match the batch endpoint."
        return "mismatched_endpoint", "url", message
    if row["custom_id"] in earlier:
        message = "The custom_id for this request is a duplicate of another request."
        return "duplicate_custom_id", "custom_id", message
    model = row["body"].get("model")
    if model != next(iter(earlier.values()), model):
        message = (
            "The model for this request does not match the first request in the batch. "
            "Each batch must contain requests for a single model."
        )
        return "mismatched_model", "body.model", message
    return None


def read_input_file(data, endpoint):
    items, errors, models = [], [], {}
    for number, line in enumerate(data.splitlines(), start=1):
        if problem := line_problem(line, endpoint, models):
            code, param, message = problem
            errors.append({"code": code, "param": param, "message": message, "line": number})
            continue
        row = json.loads(line)
        models[row["custom_id"]] = row["body"].get("model")
        items.append(Item(row["custom_id"], endpoint, raw_values(line, "body")[0]))
    if not data:
        errors.append({"code": "empty_file", "message": "The input file is empty."})
    if len(items) > 50_000:
        message = "The batch contains more than the maximum of 50000 requests."
        errors.append({"code": "too_many_tasks", "message": message})
    return items, errors


def succeeded(item):
    return item.response is not None and item.response.status == 200


def result_line(item, fate):
    line = {"id": new_id("batch_req_"), "custom_id": item.custom_id}
    if item.response is None:
        error = {"code": f"batch_{fate}", "message": UNFINISHED[fate]}
        return line | {"response": None, "error": error}
    response = {
        "status_code": item.response.status,
        "request_id": new_id("req_"),
        "body": item.response.body,
    }
    return line | {"response": response, "error": None}


class OpenAIBatching(Batching):
    """`files` maps the id of each file that has not been deleted to its bytes."""

    fates = (*Batching.fates, "failed")

    def __init__(self, model):
        super().__init__(model)
        self.files = {}
        self._result_files = {}

    def batch_routes(self):
        return [
            ("POST", "/v1/files", self.upload_file),
            ("GET", "/v1/files/([^/]+)/content", self.download_file),
            ("DELETE", "/v1/files/([^/]+)", self.delete_file),
            ("POST", "/v1/batches", self.create_batch),
            ("GET", "/v1/batches", self.list_batches),
            ("GET", "/v1/batches/([^/]+)", self.retrieve_batch),
            ("POST", "/v1/batches/([^/]+)/cancel", self.cancel_batch),
        ]

    def store_file(self, data):
        file_id = new_id("file-")
        self.files[file_id] = data
        return file_id

    def find_file(self, file_id):
        if file_id not in self.files:
            self.reject(f"No such File object: {file_id}", status=404, param="id")
        return self.files[file_id]

    def upload_file(self, request):
        parts = form_parts(request)
        self.require(parts, "file", "purpose")
        self.check_choice("purpose", parts["purpose"].get_payload(), ["batch"])
        filename = parts["file"].get_filename("")
        if not filename.endswith(".jsonl"):
            self.reject("Invalid file format for Batch API. Must be .jsonl")
        data = parts["file"].get_payload(decode=True)
        description = {
            "id": self.store_file(data),
            "object": "file",
            "bytes": len(data),
            "created_at": int(time.time()),
            "filename": filename,
            "purpose": "batch",
            "status": "processed",
        }
        return self.staged("uploaded", Response(200, description))

    def download_file(self, request, file_id):
        return self.staged("downloading", download(self.find_file(file_id)))

    def delete_file(self, request, file_id):
        self.find_file(file_id)
        del self.files[file_id]
        return Response(200, {"id": file_id, "object": "file", "deleted": True})

    def create_batch(self, request):
        body = self.parse(request.raw)
        required = ("input_file_id", "endpoint", "completion_window")
        self.require(body, *required)
        self.check_known(body, {*required, "metadata", "output_expires_after"})
        self.check_choice("endpoint", body["endpoint"], ENDPOINTS)
        self.check_choice("completion_window", body["completion_window"], ["24h"])
        self.check_metadata(body.get("metadata") or {})
        items, errors = read_input_file(self.find_file(body["input_file_id"]), body["endpoint"])
        batch = self.start_batch(new_id("batch_"), items, body, errors)
        return self.staged("created", Response(200, self.describe(batch)))

    def check_metadata(self, metadata):
        if len(metadata) > 16:
            message = "Invalid 'metadata': too many properties. Expected at most 16."
            self.reject(message, param="metadata", code="object_above_max_properties")
        for name, value in metadata.items():
            param = f"metadata.{name}"
            if len(name) > 64:
                message = "Invalid property name in 'metadata': the maximum length is 64."
                self.reject(message, param=param, code="property_name_above_max_length")
            if not isinstance(value, str):
                message = f"Invalid type for '{param}': expected a string."
                self.reject(message, param=param, code="invalid_type")
            if len(value) > 512:
                message = f"Invalid '{param}': string too long. The maximum length is 512."
                self.reject(message, param=param, code="string_above_max_length")

    def list_batches(self, request):
        limit = int(request.query.get("limit", 20))
        self.check_range("limit", limit, int, 1, 100)
        with self.lock:
            page = self.page_of_batches(limit, request.query.get("after"))
        return Response(200, {"object": "list", **page})

    def too_late_to_cancel(self, batch):
        return self.error(409, f"Cannot cancel a batch with status '{self.status_of(batch)}'.")

    def status_of(self, batch):
        if batch.ended:
            return "completed" if batch.fate == "partial" else batch.fate
        if batch.cancelling:
            return "cancelling"
        if batch.polls == 0 or batch.fate == "failed":
            return "validating"
        return "in_progress"

    def describe(self, batch):
        status = self.status_of(batch)
        counts = {"total": 0, "completed": 0, "failed": 0}
        description = {
            "id": batch.id,
            "object": "batch",
            "endpoint": batch.request["endpoint"],
            "input_file_id": batch.request["input_file_id"],
            "completion_window": "24h",
            "metadata": batch.request.get("metadata"),
            "status": status,
            "created_at": batch.created_at,
            "expires_at": batch.created_at + DAY,
            "request_counts": counts,
            "output_file_id": None,
            "error_file_id": None,
            "errors": None,
        }
        if status != "validating":
            description[f"{status}_at"] = batch.created_at
        if status not in ("validating", "failed"):
            counts["total"] = len(batch.items)
        if status == "failed":
            description["errors"] = {"object": "list", "data": batch.errors or [QUEUE_IS_FULL]}
        elif batch.ended:
            counts["completed"] = sum(map(succeeded, batch.items))
            counts["failed"] = counts["total"] - counts["completed"]
            description |= self.result_files(batch)
        return description

    def result_files(self, batch):
        if batch.id not in self._result_files:
            lines = {}
            for item in batch.shuffled():
                name = "output_file_id" if succeeded(item) else "error_file_id"
                lines.setdefault(name, []).append(result_line(item, batch.fate))
            self._result_files[batch.id] = {
                name: self.store_file(json_lines(rows)) for name, rows in lines.items()
            }
        return self._result_files[batch.id]
