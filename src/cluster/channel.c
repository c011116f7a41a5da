#include "cluster/channel.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

bool channel_flush(Channel *channel) {
    Buffer *outgoing = &channel->outgoing;
    while (channel->sent < outgoing->size) {
        ssize_t sent = send(channel->socket, outgoing->data + channel->sent,
                            outgoing->size - channel->sent, MSG_NOSIGNAL);
        if (sent >= 0)
            channel->sent += (size_t)sent;
        else if (errno != EINTR)
            return errno == EAGAIN;
    }
    channel->sent = 0;
    buffer_truncate(outgoing, 0);
    return true;
}

bool channel_fill(Channel *channel) {
    if (channel->taken == channel->incoming.size) {
        channel->taken = 0;
        buffer_truncate(&channel->incoming, 0);
    }
    uint8_t block[READ_SIZE];
    ssize_t size = recv(channel->socket, block, sizeof block, 0);
    if (size < 0) return errno == EAGAIN || errno == EINTR;
    buffer_append(&channel->incoming, block, (size_t)size);
    return size > 0;
}

bool channel_next(Channel *channel, Message *message) {
    if (channel->taken == channel->incoming.size) return false;
    Bytes rest = {channel->incoming.data + channel->taken, channel->incoming.size - channel->taken};
    TRY(message_read(&rest, message));
    channel->taken = channel->incoming.size - rest.size;
    return true;
}

void channel_close(Channel *channel) {
    close(channel->socket);
    buffer_free(&channel->outgoing);
    buffer_free(&channel->incoming);
    *channel = (Channel){.socket = -1};
}
