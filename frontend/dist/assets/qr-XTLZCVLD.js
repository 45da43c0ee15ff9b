import{a as o}from"./chunk-M2KFOYAG.js";import"./chunk-H6N3YPMM.js";export{o as QrCode};
