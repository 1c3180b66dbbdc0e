"""Real models on 127.0.0.1, behind the endpoints that Bulkhead can use.

    python benchmarks/model_server.py [--port 8080] [--chat-model HuggingFaceTB/SmolLM2-360M-Instruct]

    /v1/embeddings         sentence-transformers/all-MiniLM-L6-v2
    /v1/rerank             cross-encoder/ms-marco-MiniLM-L6-v2, as logits
    /v1/chat/completions   the instruction model that --chat-model names, with greedy decoding

It needs `pip install torch transformers`, best in an environment of its own, and does not import Bulkhead.
The models come from the Hugging Face hub, or from a folder given in the place of a name. It answers one
request at a time on the CPU, whatever `model` that asks for, and prints its address when it is ready.
"""

import argparse
import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import torch
from transformers import AutoModel, AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

BATCH = {"padding": True, "truncation": True, "max_length": 256, "return_tensors": "pt"}


def load(kind, name):
    return AutoTokenizer.from_pretrained(name), kind.from_pretrained(name, dtype=torch.float32).eval()


def embeddings(name):
    tokenizer, model = load(AutoModel, name)

    def answer(request):
        batch = tokenizer(request["input"], **BATCH)
        summed = (model(**batch).last_hidden_state * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        vectors = torch.nn.functional.normalize(summed[:, : request.get("dimensions")]).tolist()
        return {"data": [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]}

    return answer


def rerank(name):
    tokenizer, model = load(AutoModelForSequenceClassification, name)

    def answer(request):
        documents = request["documents"]
        scores = model(**tokenizer([request["query"]] * len(documents), documents, **BATCH)).logits[:, 0]
        best_first = scores.argsort(descending=True).tolist()[: request.get("top_n")]
        return {"results": [{"index": index, "relevance_score": float(scores[index])} for index in best_first]}

    return answer


def chat(name, most_tokens):
    tokenizer, model = load(AutoModelForCausalLM, name)

    def answer(request):
        prompt = tokenizer.apply_chat_template(
            request["messages"], add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        limit = request.get("max_tokens") or most_tokens
        tokens = model.generate(**prompt, max_new_tokens=limit, do_sample=False)[0, prompt["input_ids"].shape[1] :]
        message = {"role": "assistant", "content": tokenizer.decode(tokens, skip_special_tokens=True)}
        reason = "length" if len(tokens) == limit else "stop"
        return {"model": name, "choices": [{"index": 0, "message": message, "finish_reason": reason}]}

    return answer


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self):
        status, reply = self.outcome(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        body = json.dumps(reply).encode()
        with suppress(ConnectionError):  # The client may have reached its deadline.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def outcome(self, sent):
        if self.path not in self.server.endpoints:
            return 404, {"error": f"this server has {', '.join(self.server.endpoints)}"}
        try:
            with torch.inference_mode():
                return 200, self.server.endpoints[self.path](json.loads(sent))
        except (ValueError, LookupError, TypeError) as error:
            return 400, {"error": f"the request does not fit this endpoint ({type(error).__name__})"}

    def log_message(self, *_):
        pass


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--port", type=int, default=8080, help="0 takes a free one")
    parser.add_argument("--embedding-model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--rerank-model", default="cross-encoder/ms-marco-MiniLM-L6-v2")
    parser.add_argument("--chat-model", help="without it there is no chat endpoint")
    parser.add_argument("--max-tokens", type=int, default=256, help="of an answer, unless the request says")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    with HTTPServer(("127.0.0.1", arguments.port), Handler) as server, suppress(KeyboardInterrupt):
        server.endpoints = {
            "/v1/embeddings": embeddings(arguments.embedding_model),
            "/v1/rerank": rerank(arguments.rerank_model),
        }
        if arguments.chat_model:
            server.endpoints["/v1/chat/completions"] = chat(arguments.chat_model, arguments.max_tokens)
        print(f"ready at http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
