"""Line Drawing: take turns to lengthen one line, and leave the other player nowhere to go."""
