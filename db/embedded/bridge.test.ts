import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { createBridge } from "./bridge";

function message(type, body) {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`, "latin1");
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

// A real panic takes a full disk, which the fault run has.
test("a panic is told, and neither an error nor a row that holds a panic's bytes is taken for one", async () => {
  const panic = message("E", "SPANIC\0C53100\0\0");
  const replies = [
    [message("D", panic.toString("latin1")), message("E", "SERROR\0\0")],
    [message("C", "x\0"), panic],
  ];
  const server = createBridge({
    execProtocolRawStream: async (_sent, { onRawData }) => replies.shift()?.forEach(onRawData),
  });
  const told = vi.fn();
  await once(server.on("panic", told).listen(0, "127.0.0.1"), "listening");
  const client = connect(server.address().port, "127.0.0.1");
  onTestFinished(() => {
    client.destroy();
    server.close();
  });
  client.write(Buffer.from([0, 0, 0, 9, 0, 3, 0, 0, 0]));
  await once(client, "data");
  expect(told).not.toHaveBeenCalled();
  client.write(message("Q", "select 1\0"));
  await once(client, "data");
  expect(told).toHaveBeenCalledOnce();
});
