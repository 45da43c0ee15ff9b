import{a as o}from"./chunk-7N3XCU6F.js";import"./chunk-LXV3ADX7.js";export{o as QrCode};
